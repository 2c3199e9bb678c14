#include "driftty/store/records.h"
#include "driftty/export/records_print.h"

#include "cli/output.h"
#include "cli/request.h"

enum status command_records(const struct request *request)
{
    const struct records records = records_default();
    struct warnings warnings = {0};
    struct record_list book = records_load(&records, &warnings);
    output_warnings(&warnings);
    struct buffer out = {0};
    if (book.count == 0 && request->format == FORMAT_TEXT)
        buffer_add_text(&out, "No records yet. Finish a lap to set one.\n");
    for (int i = 0; i < book.count; i++) {
        if (request->format == FORMAT_JSON) {
            records_print_json(&book.sheets[i], &out);
        } else {
            buffer_add_text(&out, i > 0 ? "\n" : "");
            records_print_text(&book.sheets[i], &out);
        }
    }
    record_list_free(&book);
    return output_finish(&out);
}
