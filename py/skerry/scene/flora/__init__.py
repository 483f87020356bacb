"""Trees, shrubs, rocks and grass: their models, and where they stand."""

from skerry.scene.flora.models import TUFT_M, Flora, Model, Tuft, flora_of
from skerry.scene.flora.standing import circles, stands
from skerry.scene.flora.underfoot import tuft_cover

__all__ = ["TUFT_M", "Flora", "Model", "Tuft", "circles", "flora_of", "stands", "tuft_cover"]
