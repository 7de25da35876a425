"""A model-written table of words and phrases that may stand for one another.

The table only permits a swap; the language model decides whether to make it. Each group is under
the name of the context that it needs (see `contexts.py`).

"a, b": either may replace the other. "a > b, c": b or c may replace a, but not the reverse.
"a > b: x y": only where x or y is the head of a, or depends on it.
"""

from collections import defaultdict
from dataclasses import dataclass

_AMOUNTS = "amount quantity proportion portion part share sum population minority"
_MOTIVES = "purpose goal aim objective source reason cause function role concern focus means task"
_EVENTS = """war battle death election arrival revolution invasion conquest collapse defeat
    launch publication discovery independence crisis outbreak merger treaty introduction
    completion event fall end start establishment creation construction rise attack"""

_TABLE = {
    ("VERB", "any"): """
        begin > start; commence > begin; classify, categorize; utilise > use; utilize > use;
        emphasize > stress; relocate > move; participate > take part; result in > lead to;
        take part > participate; take place > occur; make use of > use; give rise to > lead to;
        comply with > abide by; consist of > comprise; rely > depend: on upon;
        differ > vary: widely greatly considerably; halt > stop""",
    ("VERB", "with an object"): """
        buy, purchase; choose, select; calculate, compute; assess, evaluate; finance, fund;
        restrict > limit; prohibit, forbid; ban > prohibit, outlaw; construct > build;
        erect > build; use > utilize; alter > change; modify > alter; assist > help; aid > help;
        attain > achieve; accomplish > achieve; affect, impact; enhance > improve;
        need > require; decrease > reduce; manufacture > produce;
        generate > produce: power electricity energy heat force steam waste; supply > provide;
        supersede > replace; exceed > surpass; investigate > examine; propose > suggest;
        cause > bring about: change death collapse decline crisis rise increase loss fall war;
        include > contain: collection provision; discover > find: evidence remain;
        seize > capture: city fort; capture > seize: city fort; connect, link; permit > allow;
        found > establish; invent > devise: method system technique script; defeat > beat;
        rebuild > reconstruct; house > contain: collection space library; demolish > tear down;
        encompass > include; retain > keep;
        reduce > lower: cost price rate tax pressure temperature level risk consumption wage;
        increase > raise: cost price rate tax pressure temperature level risk wage productivity;
        produce > generate: power electricity energy heat force steam income revenue;
        provide > offer: service support protection explanation education opportunity advice
            care;
        provide > supply: power energy water food heat oxygen information data evidence fund;
        conduct, perform > carry out: experiment research study survey test analysis operation;
        write > author: book paper report article essay;
        obtain > acquire: patent knowledge land right;
        operate > run: company service network system school university institute;
        develop > devise: theory method technique system concept plan;
        display > exhibit: museum; send > dispatch: troop expedition army force man fleet;
        document > record; form > create: government company alliance coalition;
        require > need: energy volume time; protect > shield: from; eliminate > remove: need;
        contain > hold: collection volume; earn > make: wage salary money; purchase > acquire;
        rule > govern; examine > investigate: study researcher scientist; supplant > replace;
        create > produce: effect piece work energy force; abandon > give up: plan idea attempt;
        receive > obtain: patent degree funding approval permission; prevent > stop: from;
        initiate > launch: campaign program project; reveal > show: study analysis evidence;
        gain > acquire: control knowledge territory; encourage > promote: growth development;
        build > construct: house church castle fort building bridge road dam engine wall palace;
        change > alter; help > assist; improve > enhance: efficiency performance quality;
        establish > found: school university company college church colony city town monastery;
        hold > conduct: election; solve > resolve: dispute conflict; show > display: sign""",
    ("VERB", "without an object"): """
        start > begin; stay > remain; lead to > result in; live > reside: in;
        focus > concentrate: on; concentrate > focus: on; depend > rely: heavily largely;
        act as > serve as, function as; die > perish: plague; remain > stay: unchanged constant;
        result from > stem from""",
    ("VERB", "of a past event"): """
        occur > happen, take place; happen > occur; end > come to an end""",
    ("VERB", "passive"): """
        locate, situate; complete > finish; build > construct: in at; associate > link: with;
        divide, split: into; transform, convert: into; discover > find: in; title, entitle;
        observe > see: in between; require > need: for; display > exhibit: in at;
        allow, permit: not; fight > wage: war;
        establish > found, set up: company university college school church colony""",
    ("VERB", "passive before as"): "regard, view; see > regard, view; describe > characterize",
    ("VERB", "with a complement"): "consider > deem; term > call",
    ("VERB", "with a clause"): """
        believe, think; argue > contend, claim; claim, assert; say > state; notice > observe;
        demonstrate, show; note > observe; discover > find; acknowledge > recognize;
        ensure > guarantee; propose > suggest; indicate > suggest""",
    ("VERB", "with an infinitive"): """
        believe, think; try, attempt; seem, appear; wish > want; start > begin;
        seek > aim""",
    ("VERB", "with an object and an infinitive"): """
        allow, permit; enable > allow; force > compel; use > employ""",
    ("VERB", "by a number"): "increase, rise; grow > increase; decline, decrease, drop > fall",
    ("NOUN", "any"): """
        aim > goal; objective > goal, aim; goal > aim, objective; automobile > car;
        movie > film; characteristic > feature; trait > characteristic; firm > company;
        outcome > result; employee > worker; mistake > error; inhabitant, resident; kid > child;
        physician, doctor; pupil > student; technique > method; topic > subject;
        profession > occupation; occupation > profession: be; occurrence > event: common;
        scholar > academic; medication > medicine; case > instance: some many most;
        debate > discussion: about over; impediment > obstacle; attack > assault: on against;
        opponent > adversary; attempt > effort: reform make; neighborhood > district;
        conflict > dispute: over; manufacturer > maker; ship > vessel; assistance > aid;
        likelihood > probability; notion > idea, concept; region > area; country, nation;
        journey > trip; percentage > proportion: what; percent > percentage: what;
        place > location: what which; people > individual: many; effect, impact: on have;
        relation > relationship: between; increase, rise: in;
        decrease, decline, drop > reduction: in; reduction > decrease: in; term, name: another;
        job > occupation: be; area > region: what which rural coastal""",
    ("NOUN", "unmodified"): """
        war > conflict: the; disease > illness: the other; people > individual: some who;
        company > firm; method > technique; era > period; author > writer; enemy > adversary;
        area > region: in throughout across""",
    ("NOUN", "before of"): """
        type, kind; sort > type, kind; type > sort: what; form > type, kind: what which;
        beginning, start; concept > notion, idea; idea > concept, notion; advantage > benefit;
        portion > part; quantity > amount; site, location; remainder, rest; lack > absence: the;
        part > portion: northern southern eastern western upper lower large small;
        creation, establishment > formation: company state government office parliament union;
        establishment > creation; founding > establishment;
        construction > building: road fort church dam bridge; majority > bulk: the;
        growth > expansion: industry city economy; expansion > growth: industry city economy;
        use > usage: term word; definition > meaning: what; proponent > advocate;
        result > consequence: be; consequence > result: a one""",
    ("ADJ", "any"): """
        largest, biggest; enormous, huge; immense > enormous; exact, precise; famous, renowned;
        wealthy > rich, affluent; expensive > costly; inexpensive > cheap; notable > noteworthy;
        dangerous > hazardous; crucial, vital > essential: to for; vulnerable > susceptible: to;
        famed > famous; dependent > reliant: on upon; pivotal > crucial; unusual, uncommon;
        harmful > damaging; adequate > sufficient; wealthiest > richest""",
    ("ADJ", "before its noun"): f"""
        additional > extra, further; annual > yearly; big > large; main > principal;
        primary, principal, chief > main: {_MOTIVES}; important > significant;
        entire, whole: the; large, significant > substantial, considerable: {_AMOUNTS};
        particular, specific;
        major > significant, important: role factor change impact influence contribution event
            development industry source step;
        key > crucial: role factor part element component; rapid > swift; prior > previous;
        quick > swift; dominant > predominant; sufficient > adequate;
        greater > larger: volume amount number share proportion size; prominent > notable;
        extensive > widespread: damage use; large > big: city company building house town;
        subsequent > later; sole > only: the; current > present: the; similar > comparable;
        fundamental > basic: principle idea concept question; severe > serious: problem damage""",
    ("ADJ", "opening a plural"): "many, numerous; several > a number of; various > different",
    ("ADV", "any"): """
        approximately, roughly; mostly, chiefly, predominantly, primarily > mainly;
        mainly, mostly > primarily; completely, entirely; fully > completely; frequently, often;
        especially, particularly; eventually > ultimately; formerly > previously;
        quickly, rapidly; usually, typically; normally > usually, typically;
        commonly > frequently, often; greatly, significantly, substantially > considerably;
        originally > initially; rarely, seldom; subsequently > later;
        relatively > comparatively; sometimes > at times, occasionally; solely > exclusively;
        exactly, precisely; currently > presently, now; therefore > thus;
        consequently > therefore; nevertheless, nonetheless; furthermore, moreover;
        annually > each year; formally > officially; gradually > progressively;
        additionally > also; perhaps > possibly; nearly > almost""",
    ("ADV", "before a verb"): """
        later > subsequently; thus > therefore; merely > simply; generally > usually, typically;
        largely > mostly; actually > in fact; deliberately > intentionally""",
    ("", "any"): """
        because of > due to, owing to; as a result of > because of; prior to > before;
        although > though; even though > although; for example, for instance; whilst > while;
        despite, in spite of; instead of > rather than; along with, together with;
        amongst > among; in order to > so as to; made up of, composed of;
        referred to as > known as; in regard to, in regards to, with regard to > regarding;
        apart from, aside from; with the exception of > except for;
        in close proximity to > close to; a variety of > a range of; and so on > and so forth;
        via > by way of; almost all > nearly all; almost every > nearly every""",
    ("", "before a number"): """
        about, around > approximately, roughly; more than, over; almost > nearly; only > just""",
    ("", "before a noun phrase"): """
        such as > like; rather than > instead of; due to > because of, owing to;
        in addition to > besides, as well as; besides > apart from, aside from""",
    ("", "opening the text"): """
        other than > apart from, besides; though > although; because > since; hence > therefore;
        at present > currently""",
    ("", "before a comma"): """
        in addition > additionally, furthermore; as a result > consequently;
        in contrast, by contrast; in the meantime > meanwhile; similarly > likewise;
        today > nowadays; thus > therefore""",
    ("", "naming"): "called > known as, referred to as; known as > called, referred to as",
    ("ADP", "any"): f"""
        before > prior to: {_EVENTS}; after > following: {_EVENTS}""",
    ("ADP", "before a noun phrase"): """
        near > close to;
        about > regarding, concerning: information idea concern question;
        throughout > across: europe world country region empire""",
    ("", "as a preposition"): "following > after",
    ("DET", "before a plural"): "some > certain",
    ("CCONJ", "between clauses"): "but > yet",
    ("SCONJ", "between clauses"): "because > since",
    ("ADP", "before a year"): "before > prior to",
}

# Terms and idioms whose words admit no synonym.
FIXED_PHRASES = r"""
    big (?:o|bang|brother|business|deal)|main (?:road|street|line|body|stream|course|memory)
    |specific (?:heat|gravity|impulse)|(?:scientific|socratic) method|whole numbers?|at rest
    |(?:take|takes|took|taken|taking) (?:\w+ )?(?:advantage|effect|aim)|(?:into|in|side) effects?
    |(?:more|most) generally|generally (?:accepted|speaking|known|considered|regarded)
    |commonly (?:known|called)|normally distributed|originally from|not (?:nearly|exactly)
    |(?:native|home|mother|host|member) (?:countr|nation)\w+|member nations?
    |(?:metropolitan|urban|surface|land|total) areas?|in large part
    |chang\w+ (?:\w+ )?(?:hands|mind|name)
    |to begin with|many (?:years|times|others|more)|what other \w+|quick fix\w*
    |near (?:the end|future)|(?:built|builds?|building) (?:up)?on|what areas|of war
    |foreign occupation|also (?:known|called|referred|have|has|had)|but (?:\w+ )?also
    |(?:are|were) some|(?:vast|great|overwhelming|large|simple|qualified) majority
    |actually (?:be|is|was)|by definition|rule[ds]? (?:that|on|in favou?r)|nothing more than
    |every so often|often than not|annual (?:report|meeting)|or affects?|affects? on
"""


@dataclass(frozen=True)
class Entry:
    """`new` may replace `old` in `context`, beside one of `partners` if there are any."""

    old: tuple[str, ...]
    new: tuple[str, ...]
    part_of_speech: str  # A Universal POS tag, or "" for any.
    context: str
    partners: frozenset[str]


def _index() -> dict[str, list[Entry]]:
    index: dict[str, list[Entry]] = defaultdict(list)
    for (part_of_speech, context), groups in _TABLE.items():
        for group in groups.split(";"):
            words, _, partners = group.partition(":")
            sides = [[tuple(p.split()) for p in side.split(",")] for side in words.split(">")]
            for old in sides[0]:
                index[old[0]] += [
                    Entry(old, new, part_of_speech, context, frozenset(partners.split()))
                    for new in sides[-1]
                    if new != old
                ]
    return dict(index)


ENTRIES = _index()  # By the first word of what they replace: a lemma, for nouns and verbs.
