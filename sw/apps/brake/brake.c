/*
 * File: brake.c
 *
 * A four-wheel anti-lock brake controller, at 200 Hz with diagnostics at 20 Hz.
 * Written for Goldstep, in the shapes that Embedded Coder gives a model 'brake'.
 */

#include "brake.h"
#include <math.h>

/* Block signals and states (default storage) */
DW rtDW;

/* External inputs (root inport signals with default storage) */
ExtU rtU;

/* External outputs (root outports fed by signals with default storage) */
ExtY rtY;

/* Real-time model */
static RT_MODEL rtM_;
RT_MODEL *const rtM = &rtM_;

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

/* Counts the steps of the slow rate, which is due at 0 */
static void rate_scheduler(void)
{
  (rtM->Timing.TaskCounters.TID[1])++;
  if ((rtM->Timing.TaskCounters.TID[1]) > 9) {
    rtM->Timing.TaskCounters.TID[1] = 0;
  }
}

/*
 * Output and update for atomic system:
 *    '<Root>/Observer FL'
 *    '<Root>/Observer FR'
 *    '<Root>/Observer RL'
 *    '<Root>/Observer RR'
 */
static void Observer(real_T rtu_rate, real_T *rty_speed, real_T
                     *rty_acceleration, DW_Observer *localDW, real_T rtp_radius)
{
  real_T rtb_Innovation;

  /* Sum: '<S1>/Innovation' incorporates:
   *  Gain: '<S1>/Radius'
   */
  rtb_Innovation = rtp_radius * rtu_rate - localDW->Speed_DSTATE;

  /* Sum: '<S1>/Correct Speed' */
  *rty_speed = rtP.Observer_L[0] * rtb_Innovation + localDW->Speed_DSTATE;

  /* Sum: '<S1>/Correct Acceleration' */
  *rty_acceleration = rtP.Observer_L[1] * rtb_Innovation +
    localDW->Acceleration_DSTATE;

  /* Update for UnitDelay: '<S1>/Speed' */
  localDW->Speed_DSTATE = rtP.Ts * *rty_acceleration + *rty_speed;

  /* Update for UnitDelay: '<S1>/Acceleration' */
  localDW->Acceleration_DSTATE = *rty_acceleration;
}

/*
 * Output and update for atomic system:
 *    '<Root>/Valves FL'
 *    '<Root>/Valves FR'
 *    '<Root>/Valves RL'
 *    '<Root>/Valves RR'
 */
static void Valves(real_T rtu_target, real_T rtu_supply, real_T *rty_inlet,
                   real_T *rty_outlet, DW_Valves *localDW)
{
  real_T rtb_Error;
  real_T rtb_Flow;

  /* Sum: '<S11>/Error' */
  rtb_Error = rtu_target - localDW->Pressure_DSTATE;

  /* If: '<S11>/If' */
  *rty_inlet = 0.0;
  *rty_outlet = 0.0;
  if (rtb_Error > rtP.HoldBand) {
    /* Outputs for IfAction SubSystem: '<S11>/Build' */
    rtb_Flow = sqrt(rtu_supply - localDW->Pressure_DSTATE) * rtP.InletFlow;
    *rty_inlet = fmin(rtb_Error / rtb_Flow, 1.0);
    localDW->Pressure_DSTATE += *rty_inlet * rtb_Flow;
  } else if (rtb_Error < -rtP.HoldBand) {
    /* Outputs for IfAction SubSystem: '<S11>/Dump' */
    rtb_Flow = sqrt(localDW->Pressure_DSTATE) * rtP.OutletFlow;
    *rty_outlet = fmin(-rtb_Error / rtb_Flow, 1.0);
    localDW->Pressure_DSTATE -= *rty_outlet * rtb_Flow;
  }
}

/* Model step function */
void brake_step(void)
{
  real_T rtb_Acceleration[4];
  real_T rtb_Speed[4];
  real_T rtb_Error;
  real_T rtb_FrontDemand;
  real_T rtb_RearDemand;
  real_T rtb_Reference;
  real_T rtb_Relief;
  int32_T i;
  boolean_T rtb_IsMoving;

  /* Outputs for Atomic SubSystem: '<Root>/Observer FL' */
  Observer(rtU.wheel[0], &rtb_Speed[0], &rtb_Acceleration[0], &rtDW.ObserverFL,
           rtP.Radius[0]);

  /* Outputs for Atomic SubSystem: '<Root>/Observer FR' */
  Observer(rtU.wheel[1], &rtb_Speed[1], &rtb_Acceleration[1], &rtDW.ObserverFR,
           rtP.Radius[1]);

  /* Outputs for Atomic SubSystem: '<Root>/Observer RL' */
  Observer(rtU.wheel[2], &rtb_Speed[2], &rtb_Acceleration[2], &rtDW.ObserverRL,
           rtP.Radius[2]);

  /* Outputs for Atomic SubSystem: '<Root>/Observer RR' */
  Observer(rtU.wheel[3], &rtb_Speed[3], &rtb_Acceleration[3], &rtDW.ObserverRR,
           rtP.Radius[3]);

  /* Outputs for Atomic SubSystem: '<Root>/Demand' */
  /* Lookup_n-D: '<S5>/Pedal' */
  rtb_FrontDemand = look1_binlc(rtU.pedal, rtP.Pedal_bp, rtP.Pedal_table, 5U);

  /* Switch: '<S5>/Proportioning' */
  if (rtb_FrontDemand > rtP.RearKnee) {
    rtb_RearDemand = (rtb_FrontDemand - rtP.RearKnee) * rtP.RearSlope +
      rtP.RearKnee;
  } else {
    rtb_RearDemand = rtb_FrontDemand;
  }

  /* End of Outputs for SubSystem: '<Root>/Demand' */

  /* RelationalOperator: '<Root>/Is Moving' incorporates:
   *  UnitDelay: '<Root>/Reference'
   */
  rtb_IsMoving = (rtDW.Reference_DSTATE > rtP.LowestSpeed);

  /* MinMax: '<Root>/Floor' */
  rtb_Reference = fmax(rtDW.Reference_DSTATE, rtP.LowestSpeed);

  /* Outputs for Atomic SubSystem: '<Root>/Slip FL' */
  /* Sum: '<S7>/Error' incorporates:
   *  Lookup_n-D: '<S7>/Target'
   *  Product: '<S7>/Slip'
   */
  rtb_Error = (rtb_Reference - rtb_Speed[0]) / rtb_Reference - look1_binlc
    (rtb_Reference, rtP.Speed_bp, rtP.FrontSlip_table, 4U);

  /* Switch: '<S7>/Enable' incorporates:
   *  DiscreteIntegrator: '<S7>/Integrator'
   *  Gain: '<S7>/Kd'
   *  Gain: '<S7>/Kp'
   *  Sum: '<S7>/Sum'
   */
  if (rtb_IsMoving) {
    rtb_Relief = (rtP.Front_Kp * rtb_Error + rtDW.IntegratorFL_DSTATE) -
      rtP.Front_Kd * rtb_Acceleration[0];
  } else {
    rtb_Relief = 0.0;
  }

  /* Saturate: '<S7>/Limit' */
  if (rtb_Relief > rtb_FrontDemand) {
    rtb_Relief = rtb_FrontDemand;
  } else if (rtb_Relief < 0.0) {
    rtb_Relief = 0.0;
  }

  /* Update for DiscreteIntegrator: '<S7>/Integrator' incorporates:
   *  Gain: '<S7>/Ki'
   */
  rtDW.IntegratorFL_DSTATE += rtP.Front_Ki * rtb_Error * rtP.Ts;
  if (rtDW.IntegratorFL_DSTATE > rtb_FrontDemand) {
    rtDW.IntegratorFL_DSTATE = rtb_FrontDemand;
  } else if (rtDW.IntegratorFL_DSTATE < 0.0) {
    rtDW.IntegratorFL_DSTATE = 0.0;
  }

  /* End of Outputs for SubSystem: '<Root>/Slip FL' */

  /* Outputs for Atomic SubSystem: '<Root>/Valves FL' */
  Valves(rtb_FrontDemand - rtb_Relief, rtb_FrontDemand, &rtY.inlet[0],
         &rtY.outlet[0], &rtDW.ValvesFL);

  /* Outputs for Atomic SubSystem: '<Root>/Slip FR' */
  /* Sum: '<S8>/Error' incorporates:
   *  Lookup_n-D: '<S8>/Target'
   *  Product: '<S8>/Slip'
   */
  rtb_Error = (rtb_Reference - rtb_Speed[1]) / rtb_Reference - look1_binlc
    (rtb_Reference, rtP.Speed_bp, rtP.FrontSlip_table, 4U);

  /* Switch: '<S8>/Enable' incorporates:
   *  DiscreteIntegrator: '<S8>/Integrator'
   *  Gain: '<S8>/Kd'
   *  Gain: '<S8>/Kp'
   *  Sum: '<S8>/Sum'
   */
  if (rtb_IsMoving) {
    rtb_Relief = (rtP.Front_Kp * rtb_Error + rtDW.IntegratorFR_DSTATE) -
      rtP.Front_Kd * rtb_Acceleration[1];
  } else {
    rtb_Relief = 0.0;
  }

  /* Saturate: '<S8>/Limit' */
  if (rtb_Relief > rtb_FrontDemand) {
    rtb_Relief = rtb_FrontDemand;
  } else if (rtb_Relief < 0.0) {
    rtb_Relief = 0.0;
  }

  /* Update for DiscreteIntegrator: '<S8>/Integrator' incorporates:
   *  Gain: '<S8>/Ki'
   */
  rtDW.IntegratorFR_DSTATE += rtP.Front_Ki * rtb_Error * rtP.Ts;
  if (rtDW.IntegratorFR_DSTATE > rtb_FrontDemand) {
    rtDW.IntegratorFR_DSTATE = rtb_FrontDemand;
  } else if (rtDW.IntegratorFR_DSTATE < 0.0) {
    rtDW.IntegratorFR_DSTATE = 0.0;
  }

  /* End of Outputs for SubSystem: '<Root>/Slip FR' */

  /* Outputs for Atomic SubSystem: '<Root>/Valves FR' */
  Valves(rtb_FrontDemand - rtb_Relief, rtb_FrontDemand, &rtY.inlet[1],
         &rtY.outlet[1], &rtDW.ValvesFR);

  /* Outputs for Atomic SubSystem: '<Root>/Slip RL' */
  /* Sum: '<S9>/Error' incorporates:
   *  Lookup_n-D: '<S9>/Target'
   *  Product: '<S9>/Slip'
   */
  rtb_Error = (rtb_Reference - rtb_Speed[2]) / rtb_Reference - look1_binlc
    (rtb_Reference, rtP.Speed_bp, rtP.RearSlip_table, 4U);

  /* Switch: '<S9>/Enable' incorporates:
   *  DiscreteIntegrator: '<S9>/Integrator'
   *  Gain: '<S9>/Kd'
   *  Gain: '<S9>/Kp'
   *  Sum: '<S9>/Sum'
   */
  if (rtb_IsMoving) {
    rtb_Relief = (rtP.Rear_Kp * rtb_Error + rtDW.IntegratorRL_DSTATE) -
      rtP.Rear_Kd * rtb_Acceleration[2];
  } else {
    rtb_Relief = 0.0;
  }

  /* Saturate: '<S9>/Limit' */
  if (rtb_Relief > rtb_RearDemand) {
    rtb_Relief = rtb_RearDemand;
  } else if (rtb_Relief < 0.0) {
    rtb_Relief = 0.0;
  }

  /* Update for DiscreteIntegrator: '<S9>/Integrator' incorporates:
   *  Gain: '<S9>/Ki'
   */
  rtDW.IntegratorRL_DSTATE += rtP.Rear_Ki * rtb_Error * rtP.Ts;
  if (rtDW.IntegratorRL_DSTATE > rtb_RearDemand) {
    rtDW.IntegratorRL_DSTATE = rtb_RearDemand;
  } else if (rtDW.IntegratorRL_DSTATE < 0.0) {
    rtDW.IntegratorRL_DSTATE = 0.0;
  }

  /* End of Outputs for SubSystem: '<Root>/Slip RL' */

  /* Outputs for Atomic SubSystem: '<Root>/Valves RL' */
  Valves(rtb_RearDemand - rtb_Relief, rtb_FrontDemand, &rtY.inlet[2],
         &rtY.outlet[2], &rtDW.ValvesRL);

  /* Outputs for Atomic SubSystem: '<Root>/Slip RR' */
  /* Sum: '<S10>/Error' incorporates:
   *  Lookup_n-D: '<S10>/Target'
   *  Product: '<S10>/Slip'
   */
  rtb_Error = (rtb_Reference - rtb_Speed[3]) / rtb_Reference - look1_binlc
    (rtb_Reference, rtP.Speed_bp, rtP.RearSlip_table, 4U);

  /* Switch: '<S10>/Enable' incorporates:
   *  DiscreteIntegrator: '<S10>/Integrator'
   *  Gain: '<S10>/Kd'
   *  Gain: '<S10>/Kp'
   *  Sum: '<S10>/Sum'
   */
  if (rtb_IsMoving) {
    rtb_Relief = (rtP.Rear_Kp * rtb_Error + rtDW.IntegratorRR_DSTATE) -
      rtP.Rear_Kd * rtb_Acceleration[3];
  } else {
    rtb_Relief = 0.0;
  }

  /* Saturate: '<S10>/Limit' */
  if (rtb_Relief > rtb_RearDemand) {
    rtb_Relief = rtb_RearDemand;
  } else if (rtb_Relief < 0.0) {
    rtb_Relief = 0.0;
  }

  /* Update for DiscreteIntegrator: '<S10>/Integrator' incorporates:
   *  Gain: '<S10>/Ki'
   */
  rtDW.IntegratorRR_DSTATE += rtP.Rear_Ki * rtb_Error * rtP.Ts;
  if (rtDW.IntegratorRR_DSTATE > rtb_RearDemand) {
    rtDW.IntegratorRR_DSTATE = rtb_RearDemand;
  } else if (rtDW.IntegratorRR_DSTATE < 0.0) {
    rtDW.IntegratorRR_DSTATE = 0.0;
  }

  /* End of Outputs for SubSystem: '<Root>/Slip RR' */

  /* Outputs for Atomic SubSystem: '<Root>/Valves RR' */
  Valves(rtb_RearDemand - rtb_Relief, rtb_FrontDemand, &rtY.inlet[3],
         &rtY.outlet[3], &rtDW.ValvesRR);

  /* Outputs for Atomic SubSystem: '<Root>/Vehicle Speed' */
  /* MinMax: '<S6>/Fastest Wheel' */
  rtb_Relief = rtb_Speed[0];
  for (i = 0; i < 3; i++) {
    rtb_Relief = fmax(rtb_Relief, rtb_Speed[i + 1]);
  }

  /* Sum: '<S6>/Predict' */
  rtb_Error = rtP.Ts * rtU.acceleration + rtDW.Reference_DSTATE;

  /* Switch: '<S6>/Correct' incorporates:
   *  Gain: '<S6>/Blend'
   */
  if (rtb_Relief > rtb_Error) {
    rtY.speed = rtb_Relief;
  } else {
    rtY.speed = (rtb_Relief - rtb_Error) * rtP.Blend + rtb_Error;
  }

  /* End of Outputs for SubSystem: '<Root>/Vehicle Speed' */
  if (rtM->Timing.TaskCounters.TID[1] == 0) {
    /* Outputs for Atomic SubSystem: '<Root>/Diagnostics' */
    /* Switch: '<S15>/Implausible' */
    if ((fabs(rtb_Speed[0] - rtb_Speed[1]) > rtP.FaultSpread) || (fabs
         (rtb_Speed[2] - rtb_Speed[3]) > rtP.FaultSpread)) {
      if (rtDW.Count_DSTATE < rtP.FaultCount) {
        rtDW.Count_DSTATE++;
      }
    } else {
      rtDW.Count_DSTATE = 0U;
    }

    /* Outport: '<Root>/lamp' */
    rtY.lamp = (rtDW.Count_DSTATE >= rtP.FaultCount);

    /* End of Outputs for SubSystem: '<Root>/Diagnostics' */
  }

  /* Update for UnitDelay: '<Root>/Reference' */
  rtDW.Reference_DSTATE = rtY.speed;
  rate_scheduler();
}

/* Model initialize function */
void brake_initialize(void)
{
  /* InitializeConditions for UnitDelay: '<Root>/Reference' */
  rtDW.Reference_DSTATE = rtP.LowestSpeed;
}
