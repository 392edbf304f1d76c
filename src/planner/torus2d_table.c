/* Found by tools/torus-search, and proved for all sizes by test_torus2d_proof. */
#include "planner/torus2d_table.h"

#include "base/array.h"

// clang-format off
const roundel_family roundel_families[] = {
    /* A ring. */
    {ROUNDEL_THIN, .width = 1, .period = 2,
     .start = "", .glider = "N-S-",
     .finishes = {{2, 0, "N---"},
                  {3, 1, ""}}},

    /* A side of 2 to 5. */
    {ROUNDEL_THIN, .width = 2, .period = 0,
     .start = "", .glider = "",
     .finishes = {{2, 0, "NE-- E---"}}},
    {ROUNDEL_THIN, .width = 2, .period = 2,
     .start = "NES-", .glider = "NNSS",
     .finishes = {{3, 0, "-S-N"},
                  {4, 0, "-NSS ---S"}}},
    {ROUNDEL_THIN, .width = 3, .period = 4,
     .start = "", .glider = "NSSN NSSN WEEW",
     .finishes = {{3, 0, "NSSN WNES"},
                  {4, 0, "N-SN WSSS ESWN"},
                  {5, 1, "-S-N"},
                  {6, 1, "-SSN --ES"}}},
    {ROUNDEL_THIN, .width = 4, .period = 2,
     .start = "", .glider = "WSSS WSSW",
     .finishes = {{4, 1, "WEES WSS-"},
                  {5, 1, "WSSS WEES E-SW"}}},
    {ROUNDEL_THIN, .width = 5, .period = 4,
     .start = "", .glider = "NNSS NESW ESWN ESWN WNES",
     .finishes = {{5, 1, "WNES"},
                  {6, 1, "WNSS -SWW -E-S"},
                  {7, 1, "WNS- -SSS WSWW WEWW"},
                  {8, 1, "NNE- EESN ESSW EEES WEEW"}}},

    /* Too narrow for stripes beside a core of 7. */
    {ROUNDEL_THIN, .width = 7, .period = 0,
     .start = "", .glider = "",
     .finishes = {{7, 0, "NESW ESWN WEEW WEEW NSSN NSSN NSSN WNES NESW WNES ENWS ESWN"}}},

    /* Columns 0 mod 4. */
    {ROUNDEL_STRIPED, .width = 4, .period = 2,
     .start = "", .glider = "ESSS EESS",
     .finishes = {{6, 2, "ESES ESWW WEEW E-WS NSSN"},
                  {7, 2, "ESSS EEWW EESS EEEW -NWS ESSW"}}},

    /* Columns 1 mod 4, rows odd. */
    {ROUNDEL_STRIPED, .width = 5, .period = 8,
     .start = "NESW WEEW NSSN",
     .glider = "WNES NESW WEEW ESWN NSSN WEEW WEEW NSSN WEEW NSSN",
     .finishes = {{5, 0, "NNSS NSSN EEWW WEEW ENWS NSSN"},
                  {7, 0, "NNSS ESWN ENWS WEEW WEEW -S-N WEEW ENWS NESW"},
                  {9, 0, "WNES EEWW EEWW WNES ENWS NSSN NNSS ESWN ENWS ENWS NSSN"},
                  {11, 0, "NNSS NNSS NSSN ENWS NESW WEEW NNSS NSSN ESWN WNES ENWS NNSS "
                          "ESWN N-S-"}}},

    /* Columns and rows 3 mod 4. */
    {ROUNDEL_STRIPED, .width = 7, .period = 8,
     .start = "NESW WEEW WEEW NSSN",
     .glider = "WNES NESW NESW WNES WSEN ESWN NNSS WSEN WEEW WNES NESW WSEN EEWW WEEW",
     .finishes = {{7, 0, "NNSS ESWN ENWS WEEW WEEW NESW WSEN ESWN WEEW ENWS NSSN"},
                  {11, 0, "WNES NESW NNSS NNSS NNSS NNSS EEWW EEWW NNSS NNSS NESW WSEN "
                          "NESW EEWW NSSN WNES WEEW ESWN"}}},

    /* Columns 2 mod 4, rows odd. */
    {ROUNDEL_STRIPED, .width = 2, .period = 2,
     .start = "NE-- NNE-", .glider = "NNSS",
     .finishes = {{7, 1, "ESWN WEEW ENWS NSSN"}}},

    /* What is left has columns and rows 2 mod 4, and cannot do without a buffer. */
    {ROUNDEL_STRIPED, .width = 2, .period = 2, .buffers = 1,
     .start = "NE-W NNENW", .glider = "NNSSB",
     .finishes = {{6, 0, "ESSBB EEBSS WNBSB EBWS"}}},
};
// clang-format on

const size_t roundel_family_count = ROUNDEL_LENGTH(roundel_families);
