"""One shot of the realms' circuit, read as a political map."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from skerry.circuit_kinds.realms import RealmsCircuit, simulated_shot, why_no_realms
from skerry.generators.family import Outcome
from skerry.ground.record import Plot
from skerry.pieces import Pieces, between, finish, kept
from skerry.places.gazetteer import places_in_pieces
from skerry.places.land import Land, land_of
from skerry.places.masks import Indices, Mask
from skerry.places.place import Place
from skerry.places.realms import heraldry
from skerry.places.realms.borders import Border, inland_borders
from skerry.places.realms.chain import Chain, chain_of
from skerry.places.realms.parishes import Parishes, parishes_of
from skerry.portable.arithmetic import Floats
from skerry.recipe import Recipe
from skerry.running.measurements import measurement_in_use
from skerry.running.outcomes import run_circuit
from skerry.settings.pins import RANKS
from skerry.window import Window


@dataclass(frozen=True, eq=False)
class Survey:
    """What no shot changes."""

    parishes: Parishes
    chain: Chain
    rings: list[list[Floats]]  # of each parish, by qubit
    borders: list[Border]
    rivers: list[Place]  # that some of those follow


@dataclass(frozen=True, eq=False)
class Politics:
    """An island's realms. A realm is a stretch of the chain whose qubits all read alike."""

    survey: Survey
    circuit: RealmsCircuit
    outcome: Outcome
    bits: Mask  # the shot that drew them, by qubit
    realm_of_parish: Indices  # a parish has the number of its town, which is not its qubit
    capitals: list[int]  # the town of each realm
    realms: list[Place]  # the largest first
    parishes: list[Place]  # by qubit
    towns: dict[Place, Place]  # each as it was, and with its `qubit` and `realm`


def with_realms(places: list[Place], plot: Plot, recipe: Recipe, sea_level: float) -> list[Place]:
    """An island's places, and then its realms and parishes if it has any."""
    if not (politics := finish(politics_in_pieces(places, plot, recipe, sea_level))):
        return places
    own = [politics.towns.get(place, place) for place in places]
    return [*own, *politics.realms, *politics.parishes]


def politics_of(window: Window) -> Pieces[Politics | None]:
    """Those of the whole island, whatever part of it the window shows."""
    recipe, sea_level = window.recipe, window.sea_level
    if why_no_realms(recipe) or not window.plots:
        return None
    plot = window.plots[0]
    places = yield from between(0, 0.6, places_in_pieces(plot, recipe, sea_level))
    return (yield from between(0.6, 1, politics_in_pieces(places, plot, recipe, sea_level)))


def politics_in_pieces(
    places: list[Place], plot: Plot, recipe: Recipe, sea_level: float
) -> Pieces[Politics | None]:
    """`places` are the gazetteer's. Each step is kept in the plot."""
    towns = [place for place in places if place.kind == "town"]
    if not towns or why_no_realms(recipe):
        return None
    land, rivers = land_of(plot, sea_level), [place for place in places if place.kind == "river"]
    sites = (land, [town.parts[0].tobytes() for town in towns])
    surveying = between(0, 0.8, _survey(land, towns, rivers))
    survey = yield from kept(plot.cache, "survey", sites, surveying)
    inputs = (survey, towns, recipe.eras, recipe.realm_shot, recipe.noise, recipe.measured)
    drawing = between(0.8, 1, _politics(survey, towns, recipe))
    return (yield from kept(plot.cache, "realms", inputs, drawing))


def _survey(land: Land, towns: list[Place], rivers: list[Place]) -> Pieces[Survey]:
    parishes = yield from between(0, 0.6, parishes_of(land, towns, rivers))
    chain = yield from between(0.6, 0.8, chain_of(parishes))
    rings = []
    for qubit, parish in enumerate(chain.parishes):
        rings.append(parishes.patchwork.outline([parish]))
        yield 0.8 + 0.2 * qubit / len(towns)
    return Survey(parishes, chain, rings, inland_borders(rings, land.cell_m), rivers)


def _politics(survey: Survey, towns: list[Place], recipe: Recipe) -> Pieces[Politics]:
    circuit = RealmsCircuit(survey.chain.links, recipe.eras)
    if measurement_in_use(circuit, recipe):
        outcome = run_circuit(circuit, recipe)
    else:
        outcome = yield from between(0, 0.3, simulated_shot(circuit, recipe))
    assert outcome.bits is not None
    bits = outcome.bits[recipe.realm_shot % len(outcome.bits)]  # a link keeps only so many
    stretches = _stretches(survey.chain, bits)
    capitals = [min(members, key=lambda at: _precedence(towns[at], at)) for members in stretches]
    hues = _hues(survey.parishes, stretches, capitals, recipe.seed)
    realms: list[Place] = []
    realm_of_parish, namesakes = np.empty(len(towns), np.intp), Counter[str]()
    for members, capital, hue in zip(stretches, capitals, hues, strict=True):
        name = f"{heraldry.title(len(members))} of {towns[capital].name}"
        namesakes[name] += 1  # the user may give two towns one name
        name += f" {namesakes[name]}" * (namesakes[name] > 1)
        arms = heraldry.arms_of(recipe.seed, capital, hue)
        details = {"capital": towns[capital].name, "parishes": len(members), **arms._asdict()}
        realm_of_parish[members] = len(realms)
        realms.append(Place("realm", survey.parishes.patchwork.outline(members), details, name))
        yield 0.3 + 0.7 * len(realms) / len(stretches)
    parishes, subjects = [], {}
    for qubit, (at, link) in enumerate(zip(*survey.chain, strict=True)):
        town, details = towns[at], {"qubit": qubit, "realm": realms[realm_of_parish[at]].name}
        subjects[town] = replace(town, details=town.details | details)
        details = {"town": town.name, **details, "link": link}
        parishes.append(Place("parish", survey.rings[qubit], details, f"{town.name} Parish"))
    return Politics(
        survey, circuit, outcome, bits, realm_of_parish, capitals, realms, parishes, subjects
    )


def _stretches(chain: Chain, bits: Mask) -> list[list[int]]:
    """The parishes of each realm, the largest realm first."""
    is_border = (bits[1:] != bits[:-1]) | (np.array(chain.links[:-1]) == 0)
    stretches = np.split(np.array(chain.parishes), np.flatnonzero(is_border) + 1)
    return sorted((members.tolist() for members in stretches), key=len, reverse=True)


def _precedence(town: Place, number: int) -> tuple[int, int, int]:
    """Least for the town that should be its realm's capital."""
    return RANKS.index(town.details["rank"]), -town.details["population"], number


def _hues(parishes: Parishes, realms: list[list[int]], capitals: list[int], seed: str) -> list[int]:
    hue_of_parish = np.full(len(parishes.towns), -1)
    hues: list[int] = []
    for members, capital in zip(realms, capitals, strict=True):
        next_door = hue_of_parish[parishes.border_lengths[members].any(axis=0)].tolist()
        hues.append(heraldry.hue_for(seed, capital, next_door, hues))
        hue_of_parish[members] = hues[-1]
    return hues
