#include "cli/output.h"
#include "cli/request.h"

enum status command_config(const struct request *request)
{
    struct buffer out = {0};
    config_print(&request->config.settings, &out);
    return output_finish(&out);
}
