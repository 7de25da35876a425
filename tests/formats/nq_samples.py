"""A model-written Natural Questions page in the original, simplified and Hugging Face forms."""

import html
import re

HTML = (
    "<H1>Zoë’s 橋 bridge</H1>\n"
    "<P>The <A href='/x'>橋 bridge</A> of Åsa was built by Åsa, Émile &amp; co in 1902.</P>\n"
    "<Table><Tr><Td colspan='2'>Length 80 m</Td></Tr></Table>\n"
    "<P>It fell in 1950.</P>"
)
_MATCHES = [m for m in re.finditer(r"<[^>]+>|&amp;|\w+|\S", HTML) if m[0][:3] not in ("<A ", "</A")]
TOKENS = [
    {
        "token": html.unescape(match[0]),
        "start_byte": len(HTML[: match.start()].encode()),
        "end_byte": len(HTML[: match.end()].encode()),
        "html_token": match[0].startswith("<"),
    }
    for match in _MATCHES
]
OFFSETS = ("start_token", "end_token", "start_byte", "end_byte")


def span(first, last=None, *, occurrence=0):
    words = [token["token"] for token in TOKENS]
    start = [at for at, word in enumerate(words) if word == first][occurrence]
    end = words.index(last or first, start)
    values = start, end + 1, TOKENS[start]["start_byte"], TOKENS[end]["end_byte"]
    return dict(zip(OFFSETS, values, strict=True))


BUILT, FELL = span("<P>", "</P>"), span("<P>", "</P>", occurrence=1)
TABLE = span("<Table>", "</Table>")


def vote(long=None, *short, yes_no="NONE"):
    long = long or dict.fromkeys(OFFSETS, -1)
    return {"long_answer": long, "short_answers": list(short), "yes_no_answer": yes_no}


def dev(*votes):
    return [*votes, *[vote()] * (5 - len(votes))]


def original(votes, example_id=2**63 + 5):
    return {
        "example_id": example_id,
        "question_text": "who built the bridge",
        "document_title": "Zoë & 橋",
        "document_url": "https://wiki.example/index.php?title=Zo%C3%AB_%26_%E6%A9%8B&amp;oldid=1",
        "document_html": HTML,
        "document_tokens": TOKENS,
        "annotations": votes,
    }


def simplified(votes, example_id=2**63 + 5):
    def tokens_only(offsets):
        return {key: offsets[key] for key in OFFSETS[:2]}

    row = original(votes, example_id)
    return {
        **{key: row[key] for key in ("example_id", "question_text", "document_url")},
        "document_text": " ".join(token["token"].replace(" ", "_") for token in TOKENS),
        "annotations": [
            vote(tokens_only(v["long_answer"]), *map(tokens_only, v["short_answers"]))
            for v in votes
        ],
    }


def hugging_face(votes):
    row = original(votes)
    return {
        "id": str(row["example_id"]),
        "document": {
            **{key: row[f"document_{key}"] for key in ("title", "url", "html")},
            "tokens": {
                "token": [token["token"] for token in TOKENS],
                "is_html": [token["html_token"] for token in TOKENS],
            },
        },
        "question": {"text": row["question_text"], "tokens": row["question_text"].split()},
        "annotations": {
            "long_answer": [v["long_answer"] for v in votes],
            "short_answers": [
                {key: [s[key] for s in v["short_answers"]] for key in OFFSETS} for v in votes
            ],
            "yes_no_answer": [-1] * len(votes),
        },
    }
