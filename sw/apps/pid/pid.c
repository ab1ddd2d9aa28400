/*
 * File: pid.c
 *
 * A two-degree-of-freedom PID speed controller, in ten atomic subsystems.
 * Written for Goldstep, in the shapes that Embedded Coder gives a model 'pid'.
 */

#include "pid.h"
#include <string.h>

/* Block signals (default storage) */
B_pid_T pid_B;

/* Block states (default storage) */
DW_pid_T pid_DW;

/* External inputs (root inport signals with default storage) */
ExtU_pid_T pid_U;

/* External outputs (root outports fed by signals with default storage) */
ExtY_pid_T pid_Y;

/* Interpolates linearly between breakpoints, and holds the ends */
real_T look1_binlc(real_T u0, const real_T bp0[], const real_T table[], uint32_T
                   maxIndex)
{
  real_T frac;
  uint32_T iLeft;
  uint32_T iRght;
  if (u0 <= bp0[0U]) {
    return table[0U];
  }

  if (!(u0 < bp0[maxIndex])) {
    return table[maxIndex];
  }

  iLeft = 0U;
  iRght = maxIndex;
  while (iLeft + 1U < iRght) {
    uint32_T middle = (iLeft + iRght) / 2U;
    if (bp0[middle] <= u0) {
      iLeft = middle;
    } else {
      iRght = middle;
    }
  }

  frac = (u0 - bp0[iLeft]) / (bp0[iRght] - bp0[iLeft]);
  return table[iLeft] + frac * (table[iRght] - table[iLeft]);
}

/* Output and update for atomic system: '<Root>/SetpointRamp' */
void pid_SetpointRamp(void)
{
  real_T rtb_Change;

  /* RateLimiter: '<S1>/Rate Limiter' */
  rtb_Change = pid_U.setpoint - pid_DW.RateLimiter_PrevY;
  if (rtb_Change > pid_P.SetpointSlew) {
    rtb_Change = pid_P.SetpointSlew;
  } else if (rtb_Change < -pid_P.SetpointSlew) {
    rtb_Change = -pid_P.SetpointSlew;
  }

  pid_B.Reference = pid_DW.RateLimiter_PrevY + rtb_Change;
  pid_DW.RateLimiter_PrevY = pid_B.Reference;

  /* Sum: '<S1>/Difference' */
  pid_B.Slope = rtb_Change;
}

/* Output and update for atomic system: '<Root>/SpeedFilter' */
void pid_SpeedFilter(void)
{
  real_T rtb_Gain;

  /* Gain: '<S2>/Gain' incorporates:
   *  Bias: '<S2>/Offset'
   */
  rtb_Gain = (pid_U.tachometer - pid_P.SensorOffset) * pid_P.SensorGain;

  /* DiscreteFilter: '<S2>/Low Pass' */
  pid_B.Speed = pid_P.LowPass_Num[0] * rtb_Gain + pid_DW.LowPass_states[0];
  pid_DW.LowPass_states[0] = (pid_P.LowPass_Num[1] * rtb_Gain +
    pid_DW.LowPass_states[1]) - pid_P.LowPass_Den[1] * pid_B.Speed;
  pid_DW.LowPass_states[1] = pid_P.LowPass_Num[2] * rtb_Gain -
    pid_P.LowPass_Den[2] * pid_B.Speed;
}

/* Output and update for atomic system: '<Root>/GainSchedule' */
void pid_GainSchedule(void)
{
  /* Lookup_n-D: '<S3>/Schedule' */
  pid_B.LoopGain = look1_binlc(pid_U.load, pid_P.Schedule_bp,
    pid_P.Schedule_table, 5U);
}

/* Output and update for atomic system: '<Root>/Feedforward' */
void pid_Feedforward(void)
{
  real_T rtb_Friction;

  /* Signum: '<S4>/Sign' incorporates:
   *  Gain: '<S4>/Coulomb'
   */
  if (pid_B.Reference < 0.0) {
    rtb_Friction = -pid_P.Coulomb;
  } else if (pid_B.Reference > 0.0) {
    rtb_Friction = pid_P.Coulomb;
  } else {
    rtb_Friction = 0.0;
  }

  /* Sum: '<S4>/Sum' incorporates:
   *  Gain: '<S4>/Inertia'
   *  Gain: '<S4>/Viscous'
   */
  pid_B.Feedforward = (pid_P.Inertia * pid_B.Slope + pid_P.Viscous *
                       pid_B.Reference) + rtb_Friction;
}

/* Output and update for atomic system: '<Root>/Error' */
void pid_Error(void)
{
  real_T rtb_Sum;

  /* Sum: '<S5>/Sum' */
  rtb_Sum = pid_B.Reference - pid_B.Speed;

  /* DeadZone: '<S5>/Dead Zone' */
  if (rtb_Sum > pid_P.DeadZone) {
    pid_B.Error = rtb_Sum - pid_P.DeadZone;
  } else if (rtb_Sum >= -pid_P.DeadZone) {
    pid_B.Error = 0.0;
  } else {
    pid_B.Error = rtb_Sum + pid_P.DeadZone;
  }
}

/* Output and update for atomic system: '<Root>/Proportional' */
void pid_Proportional(void)
{
  /* Product: '<S6>/Product' incorporates:
   *  Gain: '<S6>/Kp'
   *  Gain: '<S6>/b'
   *  Sum: '<S6>/Sum'
   */
  pid_B.PTerm = (pid_P.b * pid_B.Reference - pid_B.Speed) * pid_P.Kp *
    pid_B.LoopGain;
}

/* Output and update for atomic system: '<Root>/Integral' */
void pid_Integral(void)
{
  /* DiscreteIntegrator: '<S7>/Integrator' */
  if (pid_U.reset) {
    pid_DW.Integrator_DSTATE = 0.0;
  }

  pid_B.ITerm = pid_DW.Integrator_DSTATE;

  /* Update for DiscreteIntegrator: '<S7>/Integrator' incorporates:
   *  Gain: '<S7>/Ki'
   *  Product: '<S7>/Product'
   *  Sum: '<S7>/Sum'
   *  UnitDelay: '<Root>/Unit Delay'
   */
  pid_DW.Integrator_DSTATE += (pid_P.Ki * pid_B.Error * pid_B.LoopGain +
    pid_DW.UnitDelay_DSTATE) * pid_P.Ts;
}

/* Output and update for atomic system: '<Root>/Derivative' */
void pid_Derivative(void)
{
  real_T rtb_FilterCoefficient;

  /* Gain: '<S8>/Filter Coefficient' incorporates:
   *  DiscreteIntegrator: '<S8>/Filter'
   *  Gain: '<S8>/Kd'
   *  Sum: '<S8>/Sum'
   */
  rtb_FilterCoefficient = (-pid_P.Kd * pid_B.Speed - pid_DW.Filter_DSTATE) *
    pid_P.N;

  /* Product: '<S8>/Product' */
  pid_B.DTerm = rtb_FilterCoefficient * pid_B.LoopGain;

  /* Update for DiscreteIntegrator: '<S8>/Filter' */
  pid_DW.Filter_DSTATE += pid_P.Ts * rtb_FilterCoefficient;
}

/* Output and update for atomic system: '<Root>/Saturation' */
void pid_Saturation(void)
{
  real_T rtb_Sum;

  /* Sum: '<S9>/Sum' */
  rtb_Sum = ((pid_B.Feedforward + pid_B.PTerm) + pid_B.ITerm) + pid_B.DTerm;

  /* Saturate: '<S9>/Saturation' */
  if (rtb_Sum > pid_P.Voltage_Upper) {
    pid_Y.voltage = pid_P.Voltage_Upper;
  } else if (rtb_Sum < pid_P.Voltage_Lower) {
    pid_Y.voltage = pid_P.Voltage_Lower;
  } else {
    pid_Y.voltage = rtb_Sum;
  }

  /* Sum: '<S9>/Subtract' */
  pid_B.Excess = pid_Y.voltage - rtb_Sum;
}

/* Output and update for atomic system: '<Root>/AntiWindup' */
void pid_AntiWindup(void)
{
  /* RelationalOperator: '<S10>/Compare' */
  pid_Y.saturated = (pid_B.Excess != 0.0);

  /* Update for UnitDelay: '<Root>/Unit Delay' incorporates:
   *  Gain: '<S10>/Kb'
   */
  pid_DW.UnitDelay_DSTATE = pid_P.Kb * pid_B.Excess;
}

/* Model step function */
void pid_step(void)
{
  /* Outputs for Atomic SubSystem: '<Root>/SetpointRamp' */
  pid_SetpointRamp();

  /* Outputs for Atomic SubSystem: '<Root>/SpeedFilter' */
  pid_SpeedFilter();

  /* Outputs for Atomic SubSystem: '<Root>/GainSchedule' */
  pid_GainSchedule();

  /* Outputs for Atomic SubSystem: '<Root>/Feedforward' */
  pid_Feedforward();

  /* Outputs for Atomic SubSystem: '<Root>/Error' */
  pid_Error();

  /* Outputs for Atomic SubSystem: '<Root>/Proportional' */
  pid_Proportional();

  /* Outputs for Atomic SubSystem: '<Root>/Integral' */
  pid_Integral();

  /* Outputs for Atomic SubSystem: '<Root>/Derivative' */
  pid_Derivative();

  /* Outputs for Atomic SubSystem: '<Root>/Saturation' */
  pid_Saturation();

  /* Outputs for Atomic SubSystem: '<Root>/AntiWindup' */
  pid_AntiWindup();
}

/* Model initialize function */
void pid_initialize(void)
{
  /* block I/O */
  (void) memset(((void *) &pid_B), 0, sizeof(B_pid_T));

  /* states (dwork) */
  (void) memset((void *)&pid_DW, 0, sizeof(DW_pid_T));
}
