"""A model-written table of words and phrases that may stand for one another.

The table only permits a swap; the language model decides whether it suits the sentence.
"""

from collections import defaultdict

# "a b": either may replace the other. "a > b c": b or c may replace a, but not the reverse.
_WORDS = {
    "VERB": """
        accomplish achieve attain; acknowledge recognize; acquire obtain receive > get obtain;
        affect impact influence; aid assist help; allow permit; alter change modify;
        seem > appear; appoint > name; argue assert claim;
        assess evaluate; associate > link connect; attempt try; ban forbid prohibit; begin start;
        believe think; build construct; buy purchase; calculate compute; capture seize;
        cease stop; characterize > describe; choose select; classify categorize; collect gather;
        commence > begin start; complete conclude > finish; compose > write; comprise > include;
        conduct > perform; connect link; consider > deem; consume > use eat;
        convert transform; create generate produce > make create produce; damage harm;
        decide determine; decline > fall decrease; decrease reduce; deem > consider;
        defeat > beat; defend > protect; demonstrate depict display exhibit indicate > show;
        depart > leave; describe > characterize; depend rely; design > create; desire wish > want;
        develop > create; devise invent; vary > differ; discover > find; split > divide;
        dub name term > call; eliminate > remove; employ utilise utilize > use;
        enable > allow; enact > pass; encounter > meet; encourage > promote; enforce > uphold;
        ensure guarantee; erect > build; establish > create form; examine investigate > study;
        finance fund; focus concentrate;
        found > establish create form; gain > get obtain acquire; get > obtain;
        rule > govern; offer > provide; grow rise > increase; halt > stop;
        happen occur; head > lead; improve enhance; increase > rise grow; initiate launch > start;
        invent > create; keep retain; lessen lower > reduce decrease; limit restrict; live reside;
        locate situate; maintain preserve > keep; manufacture > make produce; mean signify;
        need > require; oppose resist; own possess; predict forecast;
        propose suggest; provide > supply give offer;
        relocate > move; remain stay; replace supersede; reveal > show;
        say > state; signify > indicate; spark trigger > cause;
        supply > provide; teach instruct; transport > carry; travel > go;
        use > utilize employ; announce > declare; flee > escape; ship > send transport
    """,
    "NOUN": """
        advantage benefit; aid assistance > help; aim goal objective; alteration > change;
        amount > quantity;
        application usage > use; approach technique > method; area region; assault attack;
        author writer; automobile > car; basis foundation; battle > fight; beginning start;
        category > type class; center centre; characteristic feature trait; choice option;
        company firm; competitor rival; component portion section > part; concept > notion;
        connection link; consequence > result; corporation > company; cost price; country nation;
        danger risk; decline decrease drop reduction; designation > name term; disease illness;
        dispute > disagreement; duty responsibility; effect impact; employee worker; enemy foe;
        entity > body organization; era > period; error mistake; example instance; film movie;
        function role; funding > money; growth > increase; head > leader;
        idea > concept notion; individual > person; inhabitant resident; issue > problem;
        job occupation profession; journey trip; kid > child; kind sort type; leader > head;
        legislation statute > law; likelihood > chance probability; location site > place location;
        maker manufacturer; manner > way; meeting session; method > technique;
        opinion view; organisation organization; outcome result; part > portion; path route;
        percent percentage; period > era; person > individual; physician > doctor;
        place > location; proportion > percentage; pupil > student; people > individual;
        result > outcome; purpose > goal aim;
        quantity > amount; relation relationship; replacement > successor; researcher > scientist;
        residence > home; shop store; subject topic; tool instrument; troop > soldier;
        variety > type kind; zone > area; customer client; intention > plan; origin > source;
        religion > faith; war > conflict; way > method; item > object
    """,
    "ADJ": """
        additional > extra; annual yearly; basic fundamental; big large; broad wide;
        challenging hard > difficult; main primary principal; correct > right;
        crucial essential key vital > important; damaging harmful; difficult > hard;
        different > distinct;
        distinct various > different; enormous huge massive vast; entire whole; exact precise;
        famous renowned; fast quick rapid; final > last; frequent > common; ill sick;
        important significant; initial > first; major > main; necessary > essential;
        notable prominent > famous; numerous > many; original > initial; particular specific;
        powerful > strong; present > current; previous prior; rich wealthy; sufficient > enough;
        tiny > small; typical usual; vulnerable > susceptible
    """,
    "ADV": """
        additionally > also; almost nearly; approximately roughly; commonly > often;
        chiefly largely mainly mostly predominantly primarily; completely entirely fully;
        consequently hence therefore thus; currently presently > now; especially particularly;
        eventually finally ultimately; formerly previously; frequently often;
        generally normally typically usually; greatly significantly; initially originally;
        merely simply; quickly rapidly; rarely seldom; subsequently > later; today > nowadays
    """,
}

_PHRASES = """
    because of, due to, owing to, as a result of; before, prior to; such as, like;
    although, though, even though; besides, apart from, aside from, other than;
    as well as, and; along with, together with, in addition to; for example, for instance;
    more than, over; while, whilst; among, amongst; toward, towards; until, till;
    instead of, rather than; despite, in spite of; a number of, several; per cent, percent;
    known as, referred to as, called; however, nevertheless;
    about, around, approximately, roughly; must, has to, have to;
    in regards to, in regard to, with regard to, regarding, concerning
"""
PHRASES = tuple(tuple(map(str.strip, group.split(","))) for group in _PHRASES.split(";"))


def _index() -> dict[tuple[str, str], set[str]]:
    index: dict[tuple[str, str], set[str]] = defaultdict(set)
    for part_of_speech, groups in _WORDS.items():
        for group in groups.split(";"):
            sides = group.split(">")
            for word in sides[0].split():
                index[part_of_speech, word] |= set(sides[-1].split()) - {word}
    return dict(index)


_INDEX = _index()


def synonyms(lemma: str, part_of_speech: str) -> list[str]:
    """Return the lemmas that may replace `lemma`. `part_of_speech` is a Universal POS tag."""
    return sorted(_INDEX.get((part_of_speech, lemma), ()))
