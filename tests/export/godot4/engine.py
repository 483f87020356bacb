"""Godot 4 at work on a project: it imports it, and runs the scripts of this folder in it."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import skerry

HERE = Path(__file__).parent
COMPLAINT = re.compile(r"^(?:\w+ )?(?:ERROR|WARNING):.*", re.MULTILINE)
# Of a virtual screen, or of physics that runs flat out on a busy machine, and not of the project.
HARMLESS = ("V-Sync", "XIM", "XIC", "maximum number of jobs")
MOST_FRAMES = "400000"  # as a script that fails would never quit
COMPATIBILITY = ("--rendering-method", "gl_compatibility", "--rendering-driver", "opengl3")
FORWARD_PLUS = ("--rendering-method", "forward_plus", "--rendering-driver", "vulkan")


class Project:
    def __init__(self, godot, folder):
        self.godot, self.folder = godot, folder

    @classmethod
    def of(cls, world, godot, parent):
        """Exported and unpacked, but not yet imported."""
        skerry.save(world, parent / "game.zip", "godot-project")
        shutil.unpack_archive(parent / "game.zip", parent)
        return cls(godot, parent / "game")

    def imported(self):
        self.run("--headless", "--import")
        return self

    def ask(self, script, question=None):
        """What the script answers, with no screen and as fast as it can run."""
        return self._answer(script, question, "--headless")

    def look(self, views, size=(320, 180), renderer=COMPATIBILITY, is_smooth=False):
        """Draws each view to NAME.png beside the project, and returns its draw calls by name.

        Smooth edges and anisotropic filters add no draw call, and are slow without a GPU.
        """
        screen = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1200x24")
        options = ("--resolution", "{}x{}".format(*size), "--audio-driver", "Dummy", *renderer)
        question = {"views": views, "is_smooth": is_smooth}
        return self._answer("look.gd", question, *options, under=screen)

    def run(self, *options, under=()):
        """What it prints, which must have no error or warning."""
        return run([*under, self.godot, "--path", self.folder, *options], self.folder.parent)

    def _answer(self, script, question, *options, under=()):
        beside = self.folder.parent
        shutil.copy(HERE / script, beside)
        options += ("--fixed-fps", "60", "--quit-after", MOST_FRAMES, "--script", beside / script)
        (beside / "question.json").write_text(json.dumps(question))
        printed = self.run(*options, "--", beside / "question.json", under=under)
        assert "ANSWER " in printed, printed
        return json.loads(printed.partition("ANSWER ")[2].split("\n")[0], strict=False)


def run(command, home):
    own = {key: value for key, value in os.environ.items() if not key.startswith("XDG_")}
    own |= {"HOME": str(home), "GODOT_SILENCE_ROOT_WARNING": "1"}
    done = subprocess.run(command, env=own, capture_output=True, encoding="utf-8", timeout=600)
    printed = done.stdout + done.stderr
    complaints = [line for line in COMPLAINT.findall(printed) if not any(map(line.count, HARMLESS))]
    assert done.returncode == 0 and not complaints, (done.stderr or printed)[:4000]
    return printed
