"""Model-written lists of names, by the place that they can take in a sentence.

Names mined from passages are too often of another form: "Gaussian" looks like a nationality.
"""

from enum import Enum


class NameForm(Enum):
    GIVEN_NAME = """Adam Albert Alfred Alice Andrew Anna Anton Arthur Bernard Carlos Charles Clara
        Daniel David Edmund Edward Elena Emma Ernest Francis Frederick George Hannah Hassan Helen
        Henry Hugo Isaac Ivan Jacob James Jean Johann John Joseph Karl Leo Louis Margaret Maria
        Martin Mary Michael Nicholas Omar Otto Paul Peter Philip Pierre Richard Robert Samuel Sarah
        Simon Stephen Thomas Victor Walter William"""
    SURNAME = """Ampere Baldwin Becker Bennett Bismarck Bohr Boyle Caesar Calvin Carnot Chaucer
        Churchill Cromwell Curie Dalton Darwin Descartes Drake Dupont Edison Faraday Fourier
        Franklin Galileo Gandhi Gauss Gibson Hamilton Harrison Hegel Hobbes Hooke Jefferson Kant
        Kepler Keynes Laplace Leibniz Lincoln Locke Maxwell Mendel Monroe Murray Napoleon Nasser
        Nehru Nixon Pasteur Planck Plato Rousseau Saladin Spencer Tesla Truman Voltaire
        Wellington"""
    PLACE = """Alaska Algeria Argentina Arizona Athens Austria Baghdad Bavaria Beijing Belgium
        Berlin Boston Brazil Cairo Canada Chile Colombia Denmark Denver Dublin Egypt Finland Florida
        Geneva Glasgow Greece Houston Hungary India Ireland Italy Japan Kenya Korea Lisbon London
        Madrid Mexico Montreal Morocco Moscow Nevada Norway Ohio Oregon Oxford Paris Persia Peru
        Portugal Prague Queensland Seattle Siberia Spain Sweden Sydney Syria Texas Tibet Turkey
        Vienna Wales"""
    DEFINITE = """Adriatic Arctic Baltic Caribbean Caucasus Congo Crimea Danube Elbe Euphrates
        Ganges Levant Loire Mekong Mississippi Nile Orinoco Pacific Sahara Seine Thames Tiber Volga
        Yangtze Yukon"""
    NATIONALITY = """African American Arab Asian Austrian Belgian Brazilian British Byzantine
        Canadian Catholic Celtic Chinese Danish Dutch Egyptian Finnish French German Greek Hindu
        Hungarian Indian Irish Italian Japanese Korean Lutheran Mexican Nigerian Norwegian Ottoman
        Persian Peruvian Portuguese Roman Russian Saxon Spanish Swedish Swiss Turkish Venetian
        Welsh"""
    PEOPLE = """Americans Arabs Austrians Aztecs Belgians Byzantines Canadians Catholics Celts Danes
        Egyptians Franks Germans Goths Greeks Hungarians Huns Incas Italians Jesuits Koreans
        Lutherans Moors Ottomans Persians Puritans Quakers Romans Russians Saxons Swedes Tatars
        Turks Venetians Vikings"""
    CREED = """Anarchism Buddhism Calvinism Catholicism Christianity Confucianism Hinduism Islam
        Judaism Liberalism Marxism Sikhism Stoicism Taoism"""
    ACRONYM = "ASEAN CERN CNN FIFA HSBC IBM ITV MIT NASA NATO NBC OPEC UCLA UNESCO UNICEF"
    DEFINITE_ACRONYM = "BBC CIA ECB EPA FBI FDA IMF NFL NHS OECD RAF UN WHO WTO"
