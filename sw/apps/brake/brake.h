/*
 * File: brake.h
 *
 * A four-wheel anti-lock brake controller, at 200 Hz with diagnostics at 20 Hz.
 * Written for Goldstep, in the shapes that Embedded Coder gives a model 'brake'.
 */

#ifndef brake_h_
#define brake_h_

#include "rtwtypes.h"

/* Block states (default storage) for system '<Root>/Observer FL' */
typedef struct {
  real_T Speed_DSTATE;                 /* '<S1>/Speed' */
  real_T Acceleration_DSTATE;          /* '<S1>/Acceleration' */
} DW_Observer;

/* Block states (default storage) for system '<Root>/Valves FL' */
typedef struct {
  real_T Pressure_DSTATE;              /* '<S11>/Pressure' */
} DW_Valves;

/* Block signals and states (default storage) for system '<Root>' */
typedef struct {
  DW_Observer ObserverFL;              /* '<Root>/Observer FL' */
  DW_Observer ObserverFR;              /* '<Root>/Observer FR' */
  DW_Observer ObserverRL;              /* '<Root>/Observer RL' */
  DW_Observer ObserverRR;              /* '<Root>/Observer RR' */
  DW_Valves ValvesFL;                  /* '<Root>/Valves FL' */
  DW_Valves ValvesFR;                  /* '<Root>/Valves FR' */
  DW_Valves ValvesRL;                  /* '<Root>/Valves RL' */
  DW_Valves ValvesRR;                  /* '<Root>/Valves RR' */
  real_T Reference_DSTATE;             /* '<Root>/Reference' */
  real_T IntegratorFL_DSTATE;          /* '<S7>/Integrator' */
  real_T IntegratorFR_DSTATE;          /* '<S8>/Integrator' */
  real_T IntegratorRL_DSTATE;          /* '<S9>/Integrator' */
  real_T IntegratorRR_DSTATE;          /* '<S10>/Integrator' */
  uint8_T Count_DSTATE;                /* '<S15>/Count' */
} DW;

/* External inputs (root inport signals with default storage) */
typedef struct {
  real_T wheel[4];                     /* rad/s: FL, FR, RL, RR */
  real_T pedal;                        /* % */
  real_T acceleration;                 /* m/s^2, forwards */
} ExtU;

/* External outputs (root outports fed by signals with default storage) */
typedef struct {
  real_T inlet[4];                     /* Duty of each inlet valve */
  real_T outlet[4];                    /* Duty of each outlet valve */
  real_T speed;                        /* m/s */
  boolean_T lamp;                      /* A wheel sensor has failed */
} ExtY;

/* Parameters (default storage) */
typedef struct {
  real_T Ts;                           /* Sample time, s */
  real_T Radius[4];                    /* Rolling radius, m */
  real_T Observer_L[2];                /* Tracking observer: speed and acceleration gains */
  real_T Pedal_bp[6];                  /* Pedal travel, % */
  real_T Pedal_table[6];               /* Demanded pressure, bar */
  real_T RearKnee;                     /* Pressure above which the rear axle gets less, bar */
  real_T RearSlope;                    /* Share of the rear axle above the knee */
  real_T LowestSpeed;                  /* Below this, slip is not controlled, m/s */
  real_T Blend;                        /* Pull of the fastest wheel on the reference speed */
  real_T Speed_bp[5];                  /* Vehicle speed, m/s */
  real_T FrontSlip_table[5];           /* Target slip at the front */
  real_T RearSlip_table[5];            /* Target slip at the rear */
  real_T Front_Kp;                     /* Front slip controller, bar */
  real_T Front_Ki;                     /* Front slip controller, bar/s */
  real_T Front_Kd;                     /* Front slip controller, bar for a m/s^2 */
  real_T Rear_Kp;                      /* Rear slip controller, bar */
  real_T Rear_Ki;                      /* Rear slip controller, bar/s */
  real_T Rear_Kd;                      /* Rear slip controller, bar for a m/s^2 */
  real_T HoldBand;                     /* Pressure error within which both valves close, bar */
  real_T InletFlow;                    /* Open inlet valve, bar a step for a root bar */
  real_T OutletFlow;                   /* Open outlet valve, bar a step for a root bar */
  real_T FaultSpread;                  /* Difference across an axle that is implausible, m/s */
  uint8_T FaultCount;                  /* Checks in a row that light the lamp */
} P;

/* Real-time Model Data Structure */
typedef struct {
  struct {
    struct {
      uint8_T TID[2];
    } TaskCounters;
  } Timing;
} RT_MODEL;

extern P rtP;
extern DW rtDW;
extern ExtU rtU;
extern ExtY rtY;
extern RT_MODEL *const rtM;

extern real_T look1_binlc(real_T u0, const real_T bp0[], const real_T table[],
  uint32_T maxIndex);

/* Model entry point functions */
extern void brake_initialize(void);
extern void brake_step(void);

#endif
