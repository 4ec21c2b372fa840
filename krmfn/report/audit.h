/* An audit as a table with its remedies below it, or as fields of the JSON report. */
#pragma once

#include "audit/audit.h"
#include "report/report.h"

struct report_part audit_report_part(const struct audit *audit);
