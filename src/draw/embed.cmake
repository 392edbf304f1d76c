# Turns a text file into a C string. Usage: cmake -D INPUT=... -D OUTPUT=... -D NAME=... -P embed.cmake
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${bytes})
file(WRITE ${OUTPUT} "#include \"draw/svg.h\"\nconst char ${NAME}[] = {${bytes} 0};\n")
