"""A photo before and after its blur, beside the controls."""

from functools import partial
from math import pi

from panel.viewable import Viewable, Viewer

from skerry.app.drop_question import DropQuestion
from skerry.app.kit import FileButton, Fold, Group, Progress, Text, Workspace, control
from skerry.app.picture.mask_controls import MaskControls
from skerry.app.picture.mix_controls import MixControls
from skerry.app.picture.opening import Opener
from skerry.app.picture.photo import OpenedPhoto
from skerry.app.picture.preview import PhotoPreview
from skerry.app.picture.saving import Saving
from skerry.app.picture.scene import PhotoSet, Pictures, with_previews
from skerry.app.reopening import carries_link, reopen
from skerry.app.state import State
from skerry.photo.headers import is_common_picture
from skerry.pieces import finish


class PictureTab(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        sample, progress = OpenedPhoto.sample(), Progress()
        scene = PhotoSet(Pictures(sample, finish(with_previews(sample.largest))))
        preview = PhotoPreview(state, scene, progress)
        opener, saving = Opener(state, scene, progress), Saving(state, scene, progress)
        open_photo = state.action(opener.photo, "open photo")
        mask: Fold = Fold("Mask", lambda: MaskControls(state, scene, preview, opener, saving, mask))
        mix = Fold("Mix two pictures", lambda: MixControls(state, scene, preview, opener, saving))
        question = DropQuestion(state)

        def take_drop(name: str, data: bytes) -> None:
            """An open Mix takes a picture. An open Mask may be open only to paint in."""
            uses = {"The photo": open_photo}
            if not is_common_picture(data) and carries_link(data):
                uses = {"An export": state.action(partial(reopen, state))}
            elif mix.opened and not mask.opened:
                uses = {"The second picture": state.action(opener.second, "second picture")}
            elif mask.opened:
                uses["The second picture"] = state.action(opener.second, "second picture")
                uses["The mask"] = state.action(opener.mask, "mask")
            question.settle(name, data, uses)

        state.drop_handlers["picture"] = take_drop
        controls: list[Viewable | Viewer] = [
            question,
            Text(
                "Each colour of the picture becomes a quantum state. Turning its qubits makes "
                "pixels interfere with their mirror images.",
                manual="picture",
            ),
            FileButton("Open a photo", open_photo, accept="image/*"),
            Text("Or drop one here. Your photo never leaves this device, and is not in the link."),
            Group(
                control(state, "photo_angle", end=pi / 2),
                control(state, "photo_scale", step=0.05),
                control(state, "photo_axis", {"x": "X: echoes", "y": "Y: weave"}),
                title="Blur",
            ),
            saving,
            mask,
            mix,
        ]
        self._layout = Workspace([preview.comparison, progress], controls)

    def __panel__(self) -> Viewable:
        return self._layout
