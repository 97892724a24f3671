assay_add_auto(interp cpu TUNES cpu_sorted:vector_bits=256,512 cpu_serial FALLBACKS cpu_sorted cpu_serial)
