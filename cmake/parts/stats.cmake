sources_in(stats_sources stats)
target_sources(core PRIVATE ${stats_sources})
