// Plays real races into xterm.js: directly, through tmux and through Zellij. After every frame,
// the screen must come to equal the game's grid.
// Usage: node .ci/terminals.js SHOW_RACES_PROGRAM [TERMINAL...]
'use strict';
const { execFileSync, spawn } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const net = require('net');
const os = require('os');
const path = require('path');
const readline = require('readline');
const { Terminal } = require('@xterm/headless');

const COLUMNS = 80;
const ROWS = 24;
// These only bound how long a failure takes.
const START_TIMEOUT_MS = 60000;
const FRAME_TIMEOUT_MS = 15000;
// Pairs of blocks, each of which looks like the other with its colours swapped.
const INVERSES = '▀▄▌▐▖▜▗▛▘▟▝▙▚▞▇▔▉▕';

// Each multiplexer fills the window with one pane, and ends with its client.
const COMMANDS = {
    'xterm.js': 'sh race',
    tmux: 'tmux -S tmux.socket -f tmux.conf new-session "sh race"',
    Zellij: 'zellij --config zellij.kdl --new-session-with-layout ./layout.kdl',
};
const FILES = {
    race: 'exec "$SHOW_RACES" grids\n',
    'tmux.conf': 'set -s exit-unattached on\nset -g status off\nset -g default-terminal tmux-256color\n',
    'zellij.kdl': 'pane_frames false\nshow_startup_tips false\nshow_release_notes false\n' +
        'session_serialization false\non_force_close "quit"\n',
    'layout.kdl': 'layout {\n pane borderless=true command="sh" close_on_exit=true { args "race"; }\n}\n',
};

function looksLike(seen, [code, fg, bg, bold]) {
    const glyph = String.fromCodePoint(code);
    const seenGlyph = seen.getChars() || ' ';
    if (seen.isInverse()) return false;
    if (INVERSES.includes(glyph) && seenGlyph === INVERSES[INVERSES.indexOf(glyph) ^ 1])
        return seen.getFgColor() === bg && seen.getBgColor() === fg;
    // A cell of one colour may be sent as a blank.
    if (seenGlyph === ' ' && (glyph === '█' || fg === bg)) return seen.getBgColor() === fg;
    // Part of a block is never sent in bold.
    const sentBold = Boolean(bold) && (glyph === '█' || glyph < '▀' || glyph > '▟');
    return seenGlyph === glyph && seen.getBgColor() === bg &&
        (glyph === ' ' || (seen.getFgColor() === fg && Boolean(seen.isBold()) === sentBold));
}

// Says how the screen differs from the grid, or returns null.
function difference(terminal, grid) {
    if (grid.width !== COLUMNS || grid.cells.length !== COLUMNS * ROWS)
        return `the grid is ${grid.width}x${grid.cells.length / grid.width}`;
    const screen = terminal.buffer.active;
    const seen = screen.getNullCell();
    const cellAt = (i) => screen.getLine(screen.baseY + Math.floor(i / COLUMNS)).getCell(i % COLUMNS, seen);
    const first = grid.cells.findIndex((cell, i) => !looksLike(cellAt(i), cell));
    if (first < 0) return null;
    const [code, fg, bg] = grid.cells[first];
    return `cell ${first % COLUMNS},${Math.floor(first / COLUMNS)} is "${seen.getChars()}" in ` +
        `${seen.getFgColor()} on ${seen.getBgColor()}, not "${String.fromCodePoint(code)}" in ${fg} on ${bg}`;
}

// script(1) supplies the pty.
function start(command, program, home) {
    for (const [name, text] of Object.entries(FILES)) fs.writeFileSync(path.join(home, name), text);
    const env = {
        PATH: process.env.PATH, HOME: home, TMPDIR: home, XDG_RUNTIME_DIR: home, SHELL: '/bin/sh',
        TERM: 'xterm-256color', LC_ALL: 'C.UTF-8', SHOW_RACES: program,
    };
    return spawn('script', ['-qfc', `stty cols ${COLUMNS} rows ${ROWS}; exec ${command}`, '/dev/null'],
        { cwd: home, env, stdio: ['pipe', 'pipe', 'inherit'] });
}

// Resolves to the count of frames, or rejects at the first that does not come right.
function compareFrames(child, grids) {
    const terminal = new Terminal({ cols: COLUMNS, rows: ROWS, allowProposedApi: true });
    return new Promise((resolve, reject) => {
        let grid = null;
        let frames = 0;
        const fail = () => reject(new Error(
            grid ? `${grid.name}: ${difference(terminal, grid)}` : `nothing came after ${frames} frames`));
        let timer = setTimeout(fail, START_TIMEOUT_MS);
        const compare = () => {
            if (!grid || difference(terminal, grid)) return;
            grid = null;
            frames++;
            child.stdin.write(' ');
        };
        child.stdin.on('error', fail);
        terminal.onData((answer) => child.stdin.write(answer));
        child.stdout.on('data', (bytes) => terminal.write(bytes, compare));
        readline.createInterface({ input: grids }).on('line', (line) => {
            clearTimeout(timer);
            grid = JSON.parse(line);
            if (!grid) return resolve(frames);
            timer = setTimeout(fail, FRAME_TIMEOUT_MS);
            compare();
        });
    });
}

async function check(name, program) {
    const home = fs.mkdtempSync(path.join(os.tmpdir(), 'driftty-'));
    const fifo = path.join(home, 'grids');
    execFileSync('mkfifo', [fifo]);
    const grids = new net.Socket({ fd: fs.openSync(fifo, 'r+'), writable: false });
    const child = start(COMMANDS[name], program, home);
    const exit = once(child, 'exit');
    try {
        console.log(`${name}: ${await compareFrames(child, grids)} frames equal their grids`);
    } catch (error) {
        console.log(`${name}: FAILED: ${error.message}`);
        process.exitCode = 1;
        child.kill();
    }
    await exit;
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}

const [program, ...chosen] = process.argv.slice(2);
const names = chosen.length ? chosen : Object.keys(COMMANDS);
Promise.all(names.map((name) => check(name, path.resolve(program)))).then(() => process.exit());
