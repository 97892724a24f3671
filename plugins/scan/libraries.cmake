assay_add_library(scan SOURCES scan/library/scan.cpp VARIANT lookback CPU_VARIANT cpu_blocked)
