"""What tonight could change, or has changed, in a line."""

from companion.scores import About
from companion.scores.calendar import DAY
from companion.scores.stakes import Stake
from companion.wording.calendar import day_of
from companion.wording.translator import Translator


def stake_words(t: Translator, stake: Stake, name: str, customs: About) -> str:
    count, year, wins = stake.length, stake.when, stake.of_wins
    title = (
        (customs.winner_title or t("The best").lower())
        if wins
        else (customs.loser_title or t("The worst").lower())
    )
    match stake.kind:
        case "took_over":
            return t("{name} has taken over as {title} of {year}.", name=name, title=title, year=year)
        case "could_take_over" if wins:
            return t.plural(
                "Winning the next round makes {name} {title} of {year}.",
                "Winning the next {count} rounds makes {name} {title} of {year}.",
                count,
                name=name,
                title=title,
                year=year,
            )
        case "could_take_over":
            return t.plural(
                "Losing the next round makes {name} {title} of {year}.",
                "Losing the next {count} rounds makes {name} {title} of {year}.",
                count,
                name=name,
                title=title,
                year=year,
            )
        case "reign_in_reach" if wins:
            return t("One more win, and {name} has won {count} sessions in a row.", name=name, count=count)
        case "reign_in_reach":
            return t("One more loss, and {name} has lost {count} sessions in a row.", name=name, count=count)
        case "record_set" if wins:
            return t("A record: {name} has won {count} sessions in a row.", name=name, count=count)
        case "record_set":
            return t("A record: {name} has lost {count} sessions in a row.", name=name, count=count)
        case "record_in_reach" if wins:
            return t("Winning again gives {name} a record {count} sessions in a row.", name=name, count=count)
        case "record_in_reach":
            return t("Losing again gives {name} a record {count} sessions in a row.", name=name, count=count)
        case "reign" if wins:
            return t("{name} has won {count} sessions in a row.", name=name, count=count)
        case "reign":
            return t("{name} has lost {count} sessions in a row.", name=name, count=count)
        case "reign_over" if wins:
            return t("{name} is beaten, after winning {count} sessions in a row.", name=name, count=count)
        case "reign_over":
            return t("{name} is free, after losing {count} sessions in a row.", name=name, count=count)
        case "no_loss_since":
            return t(
                "{name} has not lost a session since {date}.", name=name, date=day_of(t, stake.when[:DAY])
            )
        case "first_loss_since":
            return t(
                "{name} had not lost a session since {date}.", name=name, date=day_of(t, stake.when[:DAY])
            )
        case "run":
            return t("{name} has gone {count} rounds without losing.", name=name, count=count)
        case "run_over":
            return t("{name} lost for the first time in {count} rounds.", name=name, count=count + 1)
        case "new_year":
            return t("No rounds yet in {year}: everyone starts level.", year=year)
