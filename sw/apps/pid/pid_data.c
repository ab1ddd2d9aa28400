/*
 * File: pid_data.c
 *
 * The parameters.
 * Written for Goldstep, in the shapes that Embedded Coder gives a model 'pid'.
 */

#include "pid.h"

/* Block parameters (default storage) */
P_pid_T pid_P = {
  /* Sample time, s */
  0.001,

  /* Largest change of the setpoint in a step, rad/s */
  0.5,

  /* Tachometer, rad/s for a volt */
  1.02,

  /* Tachometer at rest, V */
  0.015,

  /* Butterworth, 100 Hz: numerator */
  { 0.067455273889071896, 0.13491054777814379, 0.067455273889071896 },

  /* Butterworth, 100 Hz: denominator */
  { 1.0, -1.1429805025399011, 0.41280159809618877 },

  /* Load, kg */
  { 0.0, 5.0, 10.0, 20.0, 40.0, 80.0 },

  /* Loop gain against load */
  { 1.0, 1.15, 1.3, 1.6, 2.1, 3.0 },

  /* Feedforward of acceleration, V for a rad/s a step */
  1.8,

  /* Feedforward of speed, V s/rad */
  0.12,

  /* Feedforward of dry friction, V */
  0.35,

  /* Error that is ignored, rad/s */
  0.02,

  /* Proportional gain */
  0.8,

  /* Setpoint weight */
  0.7,

  /* Integral gain */
  6.0,

  /* Derivative gain */
  0.004,

  /* Derivative filter, rad/s */
  250.0,

  /* Back-calculation gain */
  40.0,

  /* Drive limit, V */
  24.0,

  /* Drive limit, V */
  -24.0
};
