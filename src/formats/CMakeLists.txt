roundel_require("libroundel-formats, plan and verify" jansson)

roundel_library(roundel-formats ON roundel NEEDS PkgConfig::jansson)
target_sources(roundel-formats-objects PRIVATE
  format.c load.c
  csv_read.c csv_write.c
  json_read.c json_write.c word_text.c
  summary.c
)
