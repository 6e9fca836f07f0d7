"""Writes the test files in this folder."""
import numpy as np

cube = np.arange(12).reshape(2, 3, 2) + 0.5  # chain, draw, variable
np.save("cube", cube)
np.save("draws-first", cube.swapaxes(0, 1))
np.save("fortran", np.asfortranarray(cube, dtype=">f8"))
with open("version2.npy", "wb") as file:
    np.lib.format.write_array(file, cube, version=(2, 0))

# A name outside Latin-1 needs version 3. Aligning the fields pads them.
fields = np.dtype([("label", "U1"), ("Ω_{m}", "f8"), ("it's", "i2", (2,))], align=True)
np.save("fields", np.array([("a", 0.5, (-1, 2)), ("b", 1.5, (-3, 4))], dtype=fields))
np.save("latin1", np.array([(0.5,), (1.5,)], dtype=[("é", "f4")]))

np.savez("matrices", b=np.asfortranarray(np.arange(24).reshape(2, 3, 2, 2)))

extremes = dict(i1=-128, i2=-300, i4=-70_000, i8=-5 * 10**9)
extremes.update(u1=255, u2=65_535, u4=4 * 10**9, u8=10**19)
np.savez_compressed(
    "types",
    half=np.array([2.0**-24, -65504, np.inf, np.nan], dtype="f2"),
    single=np.array([0.25, -2, 3, 1], dtype=">f4"),
    **{code: np.array([extreme, 5, 0, 1], dtype=code) for code, extreme in extremes.items()},
    flag=np.array([True, False, False, True]),
)
