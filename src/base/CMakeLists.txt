target_sources(roundel-objects PRIVATE array.c error.c file.c number.c table.c)
