/* 10GB reads like a size, and the API server rejects it. */
#include "catalog/operators/operator.h"
#include "checks/check.h"
#include "kube/quantity.h"

static void check_size(const struct check_context *context, const struct object *object, struct place place)
{
    struct str size = object->terms->size;
    struct quantity quantity;
    if (size.len && !text_is_unknown(size) && !quantity_parse(size, &quantity))
        check_report(context, WARNING, place, "\"%.*s\" is not a size", SV(size));
}

static void check_claim(const struct check_context *context, const struct claim *claim)
{
    check_size(context, claim->state.object, object_place(claim->state.object));
}

static void check_volume(const struct check_context *context, const struct volume *volume)
{
    if (state_is_ours(&volume->state))
        check_size(context, volume->state.object, object_place(volume->state.object));
}

static void check_series(const struct check_context *context, const struct made_claim *series)
{
    check_size(context, series->claim, object_place_at(series->resource, series->written));
}

const struct check check_bad_quantity = {
    .rule = {.id = "bad-quantity",
             .summary = "A size is not a Kubernetes quantity",
             .explanation = "The API server rejects sizes such as 10GB or 10gi.",
             .remedy = "Write it as 10Gi or 10G."},
    .on_claim = check_claim,
    .on_volume = check_volume,
    .on_series = check_series,
};
