target_sources(roundel-objects PRIVATE bound.c down.c fabric.c graph.c names.c parse.c)
