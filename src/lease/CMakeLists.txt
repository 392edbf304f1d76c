roundel_require("lead, status and keygen" libsodium)

add_library(roundel-lease STATIC
  campaign.c contact.c follower.c holder.c member.c nomination.c tally.c voter.c wire.c)
target_link_libraries(roundel-lease PUBLIC roundel-static PkgConfig::libsodium)
