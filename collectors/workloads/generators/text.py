"""Text in a made-up language, a web server's log and an XML catalogue."""

from asc_data.collectors.workloads.generators.dice import Dice

ONSETS = [*"bcdfghlmnprstvw", "", "", "t", "s", "th", "st", "ch", "pr", "br", "sh", "qu"]
VOWELS = [*"aaeeeiioou", "ea", "ou", "y"]
CODAS = [*"nrstld", "", "", "", "", "ng", "nt", "ck"]
PUNCTUATION = [" "] * 52 + [", "] * 5 + [". "] * 4 + ["; ", "? ", ".\n"]


def vocabulary(dice: Dice, count: int) -> list[str]:
    """Words by falling frequency, and so by rising length."""
    return [
        "".join(
            dice.choice(ONSETS) + dice.choice(VOWELS) + dice.choice(CODAS)
            for _ in range(dice.between(1, 1 + rank.bit_length() // 5))
        )
        for rank in range(count)
    ]


def prose(dice: Dice, size: int) -> bytes:
    """Chapters that share their common words, while each has rare words of its own."""
    words = vocabulary(dice, min(20_000, 50 + size // 30))
    chapters: list[str] = []
    length = 0
    while length < size:
        count = dice.between(500, 6000)
        ranks = dice.ranks(dice.between(len(words) // 20, len(words)), count)
        topic = dice.between(0, len(words))
        ranks[ranks > 40] += topic
        text = [f"\nChapter {len(chapters) + 1}\n\n"]
        for rank, mark in zip(ranks, dice.array(len(PUNCTUATION), count), strict=True):
            word = words[rank % len(words)]
            opens_sentence = text[-1].endswith((". ", "? ", "\n"))
            text.append((word.capitalize() if opens_sentence else word) + PUNCTUATION[mark])
        chapters.append("".join(text))
        length += len(chapters[-1])
    return "".join(chapters).encode()[:size]


def server_log(dice: Dice, size: int) -> bytes:
    """Requests in the Common Log Format, from a few busy clients and many quiet ones."""
    words = vocabulary(dice, 300)
    clients = [f"10.{a >> 16}.{a >> 8 & 255}.{a & 255}" for a in dice.array(1 << 24, 500)]
    pages = [
        f"/{dice.choice(words[:12])}/{word}.{dice.choice(['html', 'png', 'css'])}" for word in words
    ]
    count = size // 60 + 1
    seconds = dice.array(3, count).cumsum().tolist()
    visits = zip(dice.ranks(500, count).tolist(), dice.ranks(300, count).tolist(), strict=True)
    lines = (
        f"{clients[client]} - - [{1 + second // 86400:02}/Mar/2018:{second // 3600 % 24:02}:"
        f'{second // 60 % 60:02}:{second % 60:02} +0000] "GET {pages[page]} HTTP/1.1" '
        f"{dice.choice([200, 200, 200, 200, 304, 404])} {200 + page * 7919 % 50_000}\n"
        for second, (client, page) in zip(seconds, visits, strict=True)
    )
    return "".join(lines).encode()[:size]


def catalogue(dice: Dice, size: int) -> bytes:
    """Books, with an author, a genre, a price, a summary and references to earlier books."""
    words = vocabulary(dice, min(5000, 100 + 10 * size))

    def phrase(shortest: int, longest: int) -> str:
        count = dice.between(shortest, longest)
        return " ".join(
            words[dice.between(0, dice.between(0, len(words) - 1))] for _ in range(count)
        )

    authors = [phrase(2, 2).title() for _ in range(1 + size // 6)]
    books = []
    for number, genre in enumerate(dice.ranks(24, size)):
        summary = "".join(
            f"<p>{phrase(3, 20)} <em>{phrase(1, 2)}</em> {phrase(2, 12)}.</p>"
            for _ in range(dice.between(1, 3))
        )
        cited = "".join(
            f'<cites book="b{dice.between(0, number)}"/>' for _ in range(dice.between(0, 4))
        )
        books.append(
            f'<book id="b{number}" genre="{words[50 + genre]}" year="{dice.between(1900, 2018)}">'
            f"<title>{phrase(1, 5).title()}</title><author>{dice.choice(authors)}</author>"
            f"<price>{dice.between(3, 90)}.{dice.between(10, 99)}</price>"
            f"<summary>{summary}</summary>{cited}</book>\n"
        )
    return f'<?xml version="1.0"?>\n<catalogue>\n{"".join(books)}</catalogue>\n'.encode()
