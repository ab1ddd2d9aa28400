#include "model.h"

bool model_push(struct model *model, double sample, double *result)
{
    for (int i = MODEL_TAPS - 1; i > 0; i--)
        model->samples[i] = model->samples[i - 1];
    model->samples[0] = sample;

    *result = 0;
    for (int i = 0; i < MODEL_TAPS; i++)
        *result += model->taps[i] * model->samples[i];
    return ++model->count % MODEL_FACTOR == 0;
}
