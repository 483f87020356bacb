"""`skerry hardware`: run on a device without a browser, and fetch or cancel a job."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import typer
from platformdirs import user_cache_path

from skerry.circuit_kinds import KINDS
from skerry.cli.options import Format, Json, Link, Output, as_island, recipe_from, with_settings
from skerry.cli.saving import report, target_for, write
from skerry.errors import HardwareError, short_repr
from skerry.generation import generate
from skerry.generators import MODES, choice_of, with_choice
from skerry.hardware import require, runs
from skerry.hardware.hints import fetch_command
from skerry.hardware.polling import wait_until_done
from skerry.hardware.wire import DEFAULT_SECONDS, JOB_NAME, Job, Provider
from skerry.recipe import Recipe
from skerry.running.sources import describe_source
from skerry.settings import DEFAULTS

app = typer.Typer(
    help="Run a tartan, an island or its realms on a quantum device.", rich_markup_mode=None
)

Part: TypeAlias = Literal[tuple(KINDS)]  # type: ignore[valid-type]
DEFAULT_SHOTS = ", ".join(f"{kind.default_shots} for {part}" for part, kind in KINDS.items())

Fake: TypeAlias = Annotated[
    bool, typer.Option("--fake", help="Use a simulated device with its noise. Needs no account.")
]
Instance: TypeAlias = Annotated[
    str | None,
    typer.Option(
        envvar="QISKIT_IBM_INSTANCE",
        help="An IBM instance's name or CRN, which may cost money. By default, the free plan.",
    ),
]
MaxSeconds: TypeAlias = Annotated[
    int, typer.Option(min=3, max=600, help="The most QPU seconds that one job may take.")
]
JobName: TypeAlias = Annotated[
    str, typer.Argument(metavar="JOB", help="The id that was shown when the job was sent.")
]


@app.command()
@with_settings(
    "preset",
    "seed",
    "size",
    "land",
    "paint",
    "motif",
    "cells",
    "weave",
    "angle",
    "axis",
    "edition",
    "settlement",
    "eras",
)
def run(
    part: Annotated[Part, typer.Argument(help="Which circuit to run.")],
    output: Output = None,
    format: Format = None,
    link: Link = None,
    as_json: Json = False,
    shots: Annotated[
        int | None, typer.Option(help=f"By default {DEFAULT_SHOTS}. An island's are for each cell.")
    ] = None,
    backend: Annotated[
        str | None, typer.Option(help="By default, the least busy that fits.")
    ] = None,
    witness: Annotated[
        bool,
        typer.Option(
            "--witness", help="Measure the realms along x and y too, to witness entanglement."
        ),
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Send it without asking.")] = False,
    fake: Fake = False,
    instance: Instance = None,
    max_seconds: MaxSeconds = DEFAULT_SECONDS,
    **settings: str | None,
) -> None:
    """Show what a run would take, ask, send it, and save the measured world."""
    recipe = recipe_from(link, settings)
    tab = KINDS[part].tab
    choice = tab if tab in MODES else choice_of(as_island(recipe, settings))
    recipe = with_choice(recipe, choice)
    if KINDS[part].is_chain and recipe.view == DEFAULTS["view"]:
        recipe = replace(recipe, view=part)  # or a picture would show nothing of the run
    target_for(recipe, output, format)  # refuse a bad path now, and not after the queue
    order = runs.order_for(recipe, part, shots, backend, witness)
    devices = provider(fake, instance, max_seconds)
    estimate = devices.estimate(order)
    for name, value in runs.estimate_rows(estimate).items():
        _log(f"{name + ':':17}{value}")
    if not yes and not typer.confirm("Send it?", err=True):
        raise HardwareError("nothing was sent")
    # Printed first, so that a run that is interrupted while sending can still be found.
    _log(f"Sending {order.tag}")
    job = devices.submit(replace(order, backend=estimate.backend))
    _log(f"Job {job.id}. To pick it up again: {fetch_command(job.id, fake, instance)}")
    _save(wait_until_done(devices, job, _log), output, format, as_json)


@app.command()
def fetch(
    job: JobName,
    output: Output = None,
    format: Format = None,
    as_json: Json = False,
    fake: Fake = False,
    instance: Instance = None,
) -> None:
    """Wait for a job that was sent from here or from the page, and save its world."""
    name = _job_name(job)
    target_for(Recipe(), output, format)
    devices = provider(fake, instance)
    _save(wait_until_done(devices, devices.poll(name), _log), output, format, as_json)


@app.command()
def cancel(job: JobName, fake: Fake = False, instance: Instance = None) -> None:
    """Cancel a job that has not finished."""
    name = _job_name(job)
    ended = provider(fake, instance).cancel(name)
    if ended.status != "cancelled":
        raise HardwareError(f"job {ended.id} has already ended: its status is {ended.status}")
    typer.echo(f"Job {ended.id} is cancelled.")


def provider(fake: bool, instance: str | None, max_seconds: int = DEFAULT_SECONDS) -> Provider:
    require("qiskit", "qiskit_aer", "qiskit_ibm_runtime")
    if fake:
        from skerry.hardware.fake import Fake as FakeDevice

        cache = Path(os.environ.get("SKERRY_CACHE") or user_cache_path("skerry"))
        return FakeDevice(cache / "fake-jobs", max_seconds)
    from skerry.hardware.account import Account
    from skerry.hardware.ibm import IBM

    return IBM(Account(instance), max_seconds)


def _job_name(text: str) -> str:
    name = text.strip().rstrip(".")
    if not re.fullmatch(JOB_NAME, name):
        raise HardwareError(f"the job is {short_repr(text)}; give the id shown when it was sent")
    return name


def _save(job: Job, output: Path | None, format: str | None, as_json: bool) -> None:
    recipe = runs.measured_recipe(job)
    part, saved = runs.part_of(job), write(generate(recipe), target_for(recipe, output, format))
    if not KINDS[part].is_chain:  # which gives no heights
        saved.notes.append(f"{describe_source(recipe)}.")
    saved.notes.append(f"{runs.summary(recipe, part, runs.places_of(recipe))} Job {job.id}".strip())
    report(saved, as_json)


def _log(line: str) -> None:
    typer.echo(line, err=True)  # standard output is kept for the result
