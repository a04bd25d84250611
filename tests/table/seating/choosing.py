"""A player who only taps."""


def text(line):
    return "".join(span[0] for span in line)


def buttons(seat):
    return [action["id"] for action in seat.you["actions"]]


def choose(seat, action, *labels):
    """The reply once these choices are made. One that is no choice's label is typed."""
    steps, reply = [], seat.send(action=action)
    for label in labels:
        values = {choice["label"]: choice["value"] for choice in reply["ask"]["choices"]}
        steps.append({"answer": values.get(label, label)})
        reply = seat.send(action=action, steps=steps)
    return reply


def choices(reply):
    return {choice["label"]: text(choice["detail"]).strip() for choice in reply["ask"]["choices"]}


def asked(table):
    """As the GM reads it."""
    seats = table.table.seats
    return [seats.in_words(item) for item in seats.pending.ledger.items]
