"""How a combatant fights when nobody is playing it: in the simulator, and for `auto`."""
