"""Reconstructs an image from radial MRI data of several coils, by conjugate gradients (CG-SENSE).

    python radial_mri.py image.png [--gpu]

The data are simulated. The picture shows the true image, the gridded one and the reconstruction.
"""

import argparse
import importlib
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from assay import nufft as finufft

# Each is an intensity, a centre and two half-axes, in a field of view from -1 to 1.
ELLIPSES = [
    (1.0, 0.0, 0.0, 0.72, 0.9),
    (-0.7, 0.0, 0.0, 0.66, 0.84),
    (0.4, -0.25, -0.1, 0.14, 0.34),
    (0.2, 0.25, -0.1, 0.16, 0.28),
    (0.6, 0.0, 0.5, 0.08, 0.08),
    (-0.3, 0.0, -0.55, 0.2, 0.07),
]


def scene(size: int, coils: int) -> tuple[Any, Any]:
    """Returns an image, and the sensitivities of coils that lie in a ring around it."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, size)] * 2)
    image = sum(v * (np.hypot((x - a) / w, (y - b) / h) < 1) for v, a, b, w, h in ELLIPSES)
    ring = 1.3 * np.exp(2j * np.pi * np.arange(coils) / coils)[:, None, None]
    maps = 1 / (x + 1j * y - 1.2 * ring)
    return image, maps / np.linalg.norm(maps, axis=0)


def conjugate_gradients(normal: Any, right: Any, steps: int) -> Any:
    """Solves normal(x) = right."""
    x, residual, direction = 0 * right, right, right
    squares = (abs(residual) ** 2).sum()
    for _ in range(steps):
        product = normal(direction)
        step = squares / (direction.conj() * product).sum().real
        x, residual = x + step * direction, residual - step * product
        squares, before = (abs(residual) ** 2).sum(), squares
        direction = residual + squares / before * direction
    return x


def save_png(path: Path, picture: Any) -> None:
    rows = np.pad((255 * picture.clip(0, 1)).astype("u1"), ((0, 0), (1, 0)))
    header = struct.pack(">2I5B", *picture.shape[::-1], 8, 0, 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows.tobytes()), b"IEND"]
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("picture", type=Path, nargs="?", default=Path("radial_mri.png"))
    parser.add_argument("--gpu", action="store_true", help="use CuPy")
    for name, default in {"size": 192, "spokes": 72, "coils": 8, "steps": 25}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    xp = importlib.import_module("cupy" if given.gpu else "numpy")

    image, maps = (xp.asarray(a, "complex64") for a in scene(given.size, given.coils))
    radius = np.pi * np.arange(-given.size, given.size) / given.size
    golden_angles = np.pi * (np.sqrt(5) - 1) / 2 * np.arange(given.spokes)
    k = np.outer(np.exp(1j * golden_angles), radius).ravel()
    # Each sample is weighted by the share of k-space that lies around it.
    spacing = np.pi / given.size
    weights = np.maximum(abs(k), spacing / 4) * spacing / (4 * np.pi * given.spokes)
    weights = xp.asarray(weights, "float32")

    plan = finufft.Plan(2, image.shape, given.coils, eps=1e-4, dtype="complex64")
    plan.setpts(xp.asarray(k.imag, "float32"), xp.asarray(k.real, "float32"))

    def back(samples: Any) -> Any:
        return (maps.conj() * plan.execute_adjoint(weights * samples)).sum(axis=0)

    gridded = back(plan.execute(maps * image))
    solved = conjugate_gradients(lambda x: back(plan.execute(maps * x)), gridded, given.steps)
    for name, found in (("gridding", gridded), ("conjugate gradients", solved)):
        error = float(xp.linalg.norm(found - image) / xp.linalg.norm(image))
        print(f"{name}: relative error {error:.3f}")
    picture = abs(xp.hstack([image, gridded, solved]))
    save_png(given.picture, picture.get() if given.gpu else picture)


if __name__ == "__main__":
    main()
