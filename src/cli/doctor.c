#include "cli/request.h"
#include "config.h"

#define SOUND_WAIT_S 1.5
#define NEAR_ROUND_TRIP_S 0.05
#define FAR_ROUND_TRIP_S 0.15

enum { GOOD_WIDTH = 80, GOOD_HEIGHT = 24 };

struct report {
    struct buffer facts, advice;
};

/* Formats through struct error, which removes control characters from outside text. */
static void add_fact(struct report *report, const char *label, const char *text)
{
    struct error clean;
    error_set(&clean, "%s", text);
    buffer_printf(&report->facts, "%-10s %s\n", label, clean.text);
}

#define FACT(report, label, ...) add_fact(report, label, text_format(__VA_ARGS__).text)

static void advise(struct report *report, bool wanted, const char *text)
{
    if (wanted)
        buffer_printf(&report->advice, "- %s\n", text);
}

static void examine_picture(struct report *report, const struct term_status *term)
{
    FACT(report, "Terminal", "%s%s, %dx%d", term->name,
         term->name_replaced ? " (in place of a TERM that is unknown here)" : "", term->width,
         term->height);
    FACT(report, "Picture", "%s colours, %s, %s%s",
         term->colors ? number_grouped(term->colors).text : "no",
         term->utf8 ? "UTF-8" : "ASCII only",
         term->synchronized ? "synchronized output" : "no synchronized output",
         term->margins ? ", scrolling margins" : "");
    if (term_why_no_blocks(term))
        FACT(report, "Style", "ascii only: %s", term_why_no_blocks(term));
    advise(report, term->width < GOOD_WIDTH || term->height < GOOD_HEIGHT,
           "A window of 80x24 or more shows more road; below 60x18 the game pauses.");
    advise(report, term->colors < 256,
           "If the terminal has 256 colours, set TERM=xterm-256color and unset NO_COLOR.");
    advise(report, !term->utf8, "A UTF-8 locale, such as LANG=C.UTF-8, allows the blocks style.");
}

static void examine_keys(struct report *report, const struct term_status *term,
                         const struct input_options *input)
{
    const bool releases = term->keyboard != TERM_KEYBOARD_PLAIN;
    struct controls *controls = controls_new(input);
    controls_set_link(controls, releases, term->round_trip);
    FACT(report, "Keyboard", "%s; %s steering", term_describe_keyboard(term),
         steering_names[controls_steering(controls, 0)]);
    controls_free(controls);
    const bool unproven = !releases && term->offered_keyboard == TERM_KEYBOARD_WIN32;
    advise(report, unproven, "Held keys will work as soon as a key arrives in win32-input-mode.");
    advise(report, !releases,
           "Guided steering works here. For held keys, use a terminal with the kitty\n"
           "  keyboard protocol (kitty, foot, Alacritty, Ghostty, iTerm2), outside tmux.");
}

static void examine_link(struct report *report, const struct term_status *term, int fallback_rate)
{
    static const struct {
        const char *through, *silence;
    } multiplexers[] = {
        [TERM_MULTIPLEXER_NONE] = {"", "the terminal answers no query"},
        [TERM_MULTIPLEXER_TMUX] = {", through tmux", "no reply from outside"},
        [TERM_MULTIPLEXER_SCREEN] = {", through screen", "no reply from outside"},
        [TERM_MULTIPLEXER_ZELLIJ] = {", through Zellij", "it passes no query on"},
    };
    const char *where = term->over_ssh ? "over SSH" : "local";
    const char *through = multiplexers[term->multiplexer].through;
    const char *silence = multiplexers[term->multiplexer].silence;
    if (term->answers)
        FACT(report, "Link", "%s%s, round trip %.0f ms", where, through, term->round_trip * 1000);
    else if (term->over_ssh)
        FACT(report, "Link", "%s%s; %s; keeps to %d kB/s", where, through, silence, fallback_rate);
    else
        FACT(report, "Link", "%s%s; %s", where, through, silence);
    const bool zellij = term->multiplexer == TERM_MULTIPLEXER_ZELLIJ;
    advise(report, zellij,
           "Outside Zellij the link is measured, and the frame rate can be higher.");
    advise(report, !term->answers && term->multiplexer != TERM_MULTIPLEXER_NONE && !zellij,
           "To have the link measured, use an active pane that allows passthrough.\n"
           "  Do not run one multiplexer inside another.");
    advise(report, !term->answers,
           term->over_ssh
               ? "The link cannot be measured. Set display.fallback_rate to its speed in kB/s."
               : "The link cannot be measured. If the picture lags, try --fps 15.");
    advise(report, term->over_ssh && term->answers && term->round_trip < NEAR_ROUND_TRIP_S,
           "If you use mosh, this round trip leaves out the network.");
    advise(report, term->round_trip > FAR_ROUND_TRIP_S,
           "The round trip is long. Turn early, and use guided steering.");
    advise(report, term->over_ssh, "On a slow link, ssh -C compresses the picture well.");
}

static void examine_terminal(struct report *report, const struct settings *settings)
{
    struct term_status term;
    struct error error;
    if (!term_probe(settings->colors, &term, &error)) {
        add_fact(report, "Terminal", error.text);
        advise(report, true, "Run this in the terminal that you play in; over SSH, with ssh -t.");
        return;
    }
    examine_picture(report, &term);
    examine_keys(report, &term, &settings->input);
    examine_link(report, &term, settings->fallback_rate);
}

static void examine_sound(struct report *report, const struct audio_options *options,
                          const struct log *log)
{
    struct audio *audio = audio_open(options, log);
    const double limit = clock_now() + SOUND_WAIT_S;
    while (audio_status(audio).state == AUDIO_STATE_CONNECTING && clock_wait_to_retry(limit))
        continue;
    const struct audio_status status = audio_status(audio);
    audio_close(audio);
    add_fact(report, "Sound", status.text);
    advise(report, status.state == AUDIO_STATE_CONNECTING,
           "The sound server does not answer; restart it.");
    advise(report, status.state == AUDIO_STATE_FAILED,
           "For sound, start PulseAudio or PipeWire, or set audio.backend.");
}

static void examine_gamepads(struct report *report, bool wanted)
{
    struct gamepads *gamepads = gamepads_new();
    struct pad_state pads[PADS] = {0};
    if (wanted)
        gamepads_poll(gamepads, clock_now(), pads);
    add_fact(report, "Gamepad",
             wanted ? gamepads_status(gamepads).text : "turned off in the settings");
    gamepads_free(gamepads);
}

static void report_path(struct report *report, const char *label, const char *path)
{
    FACT(report, label, "%s%s", path[0] ? path : "nowhere: HOME is not set",
         path[0] && !file_exists(path) ? " (not made yet)" : "");
}

static void report_build(struct report *report)
{
    const char *sound = "without", *gamepads = "without", *import = "without";
#ifdef HAVE_SOUNDIO
    sound = "with";
#endif
#ifdef HAVE_SDL
    gamepads = "with";
#endif
#ifdef HAVE_IMPORT
    import = "with";
#endif
    FACT(report, "driftty", DRIFTTY_VERSION ", built %s sound, %s gamepads and %s import", sound,
         gamepads, import);
}

enum status command_doctor(const struct request *request)
{
    const struct config *config = &request->config;
    struct report report = {0};
    struct log *log = log_open();
    report_build(&report);
    examine_terminal(&report, &config->settings);
    log_capture_stderr(log);
    examine_sound(&report, &config->settings.audio, log);
    examine_gamepads(&report, config->settings.input.gamepad);
    report_path(&report, "Settings", config->path.text);
    report_path(&report, "Data", paths_user(PATH_DATA, "").text);
    report_path(&report, "Log", log_path(log));
    log_close(log);
    advise(&report, config->warnings.count > 0,
           "The config file has faults; \"driftty config\" lists them.");

    if (report.advice.size)
        buffer_printf(&report.facts, "\nWhat would improve it:\n%s", report.advice.data);
    buffer_free(&report.advice);
    return output_finish(&report.facts);
}
