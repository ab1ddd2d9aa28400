// What a mapped netlist takes of its part.

#ifndef SYNTH_AREA_H
#define SYNTH_AREA_H

#include "synth/netlist.h"

// {"luts", "lut_rams", "flip_flops", "carries", "ram_blocks", "dsps", "cells": {TYPE: COUNT}}
json_t *area_of(const netlist *mapped);

#endif
