// Everything that a driver needs. Each generated header includes it.

#ifndef GOLDSTEP_H
#define GOLDSTEP_H

#include <goldstep/buses/apb.h>
#include <goldstep/buses/axi.h>
#include <goldstep/buses/axis.h>
#include <goldstep/buses/uart.h>
#include <goldstep/buses/wishbone.h>
#include <goldstep/history.h>
#include <goldstep/internal.h>
#include <goldstep/lanes.h>
#include <goldstep/random.h>
#include <goldstep/scoreboard.h>
#include <goldstep/signal.h>
#include <goldstep/sim.h>
#include <goldstep/sink.h>
#include <goldstep/source.h>
#include <goldstep/stimulus.h>

#endif
