/* Writes part-0.fvecs to part-5.fvecs, of unequal sizes, and prints the nearest neighbours as one
 * process finds them. Coordinates are small whole numbers, so ties are common. */
#include "base/random.h"

#include <math.h>
#include <stdio.h>

enum {
    FILES = 6,
    DIMENSION = 5,
    TOTAL = 1000,
};

static const int counts[FILES] = {300, 0, 1, 499, 63, 137};

static struct {
    int file, index;
    float at[DIMENSION];
} vectors[TOTAL];

static int write_files(void)
{
    roundel_random random = {7};
    const int32_t dimension = DIMENSION;
    for (int file = 0, next = 0; file < FILES; file++) {
        char name[32];
        snprintf(name, sizeof name, "part-%d.fvecs", file);
        FILE *stream = fopen(name, "wb");
        if (!stream)
            return 1;
        for (int index = 0; index < counts[file]; index++, next++) {
            vectors[next].file = file;
            vectors[next].index = index;
            for (int k = 0; k < DIMENSION; k++)
                vectors[next].at[k] = (float)roundel_random_below(&random, 9);
            fwrite(&dimension, sizeof dimension, 1, stream);
            fwrite(vectors[next].at, sizeof(float), DIMENSION, stream);
        }
        fclose(stream);
    }
    return 0;
}

int main(void)
{
    if (write_files() != 0)
        return 1;
    for (int i = 0; i < TOTAL; i++) {
        int best = 0, least = INT32_MAX;
        for (int j = 0; j < TOTAL; j++) {
            int squared = 0;
            for (int k = 0; k < DIMENSION; k++) {
                const int gap = (int)(vectors[i].at[k] - vectors[j].at[k]);
                squared += gap * gap;
            }
            if (j != i && squared < least) {
                least = squared;
                best = j;
            }
        }
        printf("%d,%d,%d,%.9g\n", vectors[i].index, vectors[best].file, vectors[best].index,
               sqrt(least));
    }
    return 0;
}
