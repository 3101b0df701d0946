"""The lines of an exchange had briefs. The first is now its headline, and the rest its details."""

from tracker.storage.migrations.records import Json, in_lists, without


def encounter(content: Json) -> Json:
    begun: set[str] = set()

    def line(old: Json) -> Json:
        new, exchange = without(old, "brief"), old.get("exchange")
        if not exchange:
            return new
        role = "detail" if exchange in begun else "headline"
        begun.add(exchange)
        return new | {"cause": exchange, role: old.get("brief", "")}

    return in_lists(content, log=line)
