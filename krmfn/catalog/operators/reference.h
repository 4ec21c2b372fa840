/* The manual's page on operators, made from the descriptors. */
#pragma once

#include "base/buf.h"

void operators_reference(struct buf *out);
