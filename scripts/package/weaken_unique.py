"""Usage: weaken_unique.py LIBRARY    Makes the GNU unique symbols of a 64-bit shared library weak ones.

The loader keeps one definition of a unique symbol for a whole process, even between libraries that can't see
each other. The wheel's libstdc++ would then share some of its locale's state with the one that NumPy loads.
"""

import struct
import sys
from pathlib import Path

SHT_DYNSYM, STB_WEAK, STB_GNU_UNIQUE = 11, 2, 10

library = Path(sys.argv[1])
elf = bytearray(library.read_bytes())
headers, header_size, sections = struct.unpack_from("<40xQ10xHH", elf)
for section in range(sections):
    kind, start, size, symbol_size = struct.unpack_from("<4xI16xQQ16xQ", elf, headers + section * header_size)
    if kind == SHT_DYNSYM:
        for info in range(start + 4, start + size, symbol_size):
            if elf[info] >> 4 == STB_GNU_UNIQUE:
                elf[info] = STB_WEAK << 4 | elf[info] & 0xF
library.write_bytes(elf)
