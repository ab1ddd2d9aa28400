/*
 * File: pid.h
 *
 * A two-degree-of-freedom PID speed controller, in ten atomic subsystems.
 * Written for Goldstep, in the shapes that Embedded Coder gives a model 'pid'.
 */

#ifndef pid_h_
#define pid_h_

#include "rtwtypes.h"

/* Block signals (default storage) */
typedef struct {
  real_T Reference;                    /* '<S1>/Rate Limiter' */
  real_T Slope;                        /* '<S1>/Difference' */
  real_T Speed;                        /* '<S2>/Low Pass' */
  real_T LoopGain;                     /* '<S3>/Schedule' */
  real_T Feedforward;                  /* '<S4>/Sum' */
  real_T Error;                        /* '<S5>/Dead Zone' */
  real_T PTerm;                        /* '<S6>/Product' */
  real_T ITerm;                        /* '<S7>/Integrator' */
  real_T DTerm;                        /* '<S8>/Product' */
  real_T Excess;                       /* '<S9>/Subtract' */
} B_pid_T;

/* Block states (default storage) */
typedef struct {
  real_T RateLimiter_PrevY;            /* '<S1>/Rate Limiter' */
  real_T LowPass_states[2];            /* '<S2>/Low Pass' */
  real_T Integrator_DSTATE;            /* '<S7>/Integrator' */
  real_T Filter_DSTATE;                /* '<S8>/Filter' */
  real_T UnitDelay_DSTATE;             /* '<Root>/Unit Delay' */
} DW_pid_T;

/* External inputs (root inport signals with default storage) */
typedef struct {
  real_T setpoint;                     /* rad/s */
  real_T tachometer;                   /* V */
  real_T load;                         /* kg */
  boolean_T reset;                     /* Clears the integrator */
} ExtU_pid_T;

/* External outputs (root outports fed by signals with default storage) */
typedef struct {
  real_T voltage;                      /* V */
  boolean_T saturated;                 /* The drive is at a limit */
} ExtY_pid_T;

/* Parameters (default storage) */
typedef struct {
  real_T Ts;                           /* Sample time, s */
  real_T SetpointSlew;                 /* Largest change of the setpoint in a step, rad/s */
  real_T SensorGain;                   /* Tachometer, rad/s for a volt */
  real_T SensorOffset;                 /* Tachometer at rest, V */
  real_T LowPass_Num[3];               /* Butterworth, 100 Hz: numerator */
  real_T LowPass_Den[3];               /* Butterworth, 100 Hz: denominator */
  real_T Schedule_bp[6];               /* Load, kg */
  real_T Schedule_table[6];            /* Loop gain against load */
  real_T Inertia;                      /* Feedforward of acceleration, V for a rad/s a step */
  real_T Viscous;                      /* Feedforward of speed, V s/rad */
  real_T Coulomb;                      /* Feedforward of dry friction, V */
  real_T DeadZone;                     /* Error that is ignored, rad/s */
  real_T Kp;                           /* Proportional gain */
  real_T b;                            /* Setpoint weight */
  real_T Ki;                           /* Integral gain */
  real_T Kd;                           /* Derivative gain */
  real_T N;                            /* Derivative filter, rad/s */
  real_T Kb;                           /* Back-calculation gain */
  real_T Voltage_Upper;                /* Drive limit, V */
  real_T Voltage_Lower;                /* Drive limit, V */
} P_pid_T;

extern P_pid_T pid_P;
extern B_pid_T pid_B;
extern DW_pid_T pid_DW;
extern ExtU_pid_T pid_U;
extern ExtY_pid_T pid_Y;

extern real_T look1_binlc(real_T u0, const real_T bp0[], const real_T table[],
  uint32_T maxIndex);
extern void pid_SetpointRamp(void);
extern void pid_SpeedFilter(void);
extern void pid_GainSchedule(void);
extern void pid_Feedforward(void);
extern void pid_Error(void);
extern void pid_Proportional(void);
extern void pid_Integral(void);
extern void pid_Derivative(void);
extern void pid_Saturation(void);
extern void pid_AntiWindup(void);

/* Model entry point functions */
extern void pid_initialize(void);
extern void pid_step(void);

#endif
