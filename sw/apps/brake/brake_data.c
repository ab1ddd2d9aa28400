/*
 * File: brake_data.c
 *
 * The parameters.
 * Written for Goldstep, in the shapes that Embedded Coder gives a model 'brake'.
 */

#include "brake.h"

/* Block parameters (default storage) */
P rtP = {
  /* Sample time, s */
  0.005,

  /* Rolling radius, m */
  { 0.312, 0.312, 0.315, 0.315 },

  /* Tracking observer: speed and acceleration gains */
  { 0.45, 24.0 },

  /* Pedal travel, % */
  { 0.0, 5.0, 20.0, 45.0, 75.0, 100.0 },

  /* Demanded pressure, bar */
  { 0.0, 0.0, 14.0, 55.0, 125.0, 180.0 },

  /* Pressure above which the rear axle gets less, bar */
  40.0,

  /* Share of the rear axle above the knee */
  0.45,

  /* Below this, slip is not controlled, m/s */
  1.5,

  /* Pull of the fastest wheel on the reference speed */
  0.08,

  /* Vehicle speed, m/s */
  { 1.5, 5.0, 15.0, 30.0, 60.0 },

  /* Target slip at the front */
  { 0.25, 0.19, 0.15, 0.13, 0.11 },

  /* Target slip at the rear */
  { 0.18, 0.13, 0.1, 0.08, 0.07 },

  /* Front slip controller, bar */
  420.0,

  /* Front slip controller, bar/s */
  2600.0,

  /* Front slip controller, bar for a m/s^2 */
  0.35,

  /* Rear slip controller, bar */
  300.0,

  /* Rear slip controller, bar/s */
  1900.0,

  /* Rear slip controller, bar for a m/s^2 */
  0.25,

  /* Pressure error within which both valves close, bar */
  1.0,

  /* Open inlet valve, bar a step for a root bar */
  0.55,

  /* Open outlet valve, bar a step for a root bar */
  0.8,

  /* Difference across an axle that is implausible, m/s */
  12.0,

  /* Checks in a row that light the lamp */
  5U
};
