// Starts Debian's Chromium or Firefox, with nothing to reach but this machine.
import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {chromium, firefox} from 'playwright-core';

/** To Chromium it is another machine on the network, and so no secure origin. */
export const NEIGHBOUR = 'classroom.test';

/** Without these, a quarter of the tests' time goes to starting processes and talking between them. */
const FEWER_PROCESSES = ['--in-process-gpu', '--enable-features=NetworkServiceInProcess2',
    '--disable-site-isolation-trials', '--process-per-site'];

function find(setting, names) {
    const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((each) => join(each, name)));
    return process.env[setting] ?? onPath.find(existsSync) ??
        assert.fail(`install ${names[0]}, or set ${setting} to its path`);
}

const LAUNCHERS = {
    chromium: () => chromium.launch({
        // The shell is the same engine without the browser's windows, and opens a page much sooner.
        executablePath: find('CHROMIUM', ['chromium-headless-shell', 'chromium']),
        args: ['--disable-gpu', `--host-resolver-rules=MAP ${NEIGHBOUR} 127.0.0.1`, ...FEWER_PROCESSES],
    }),
    firefox: () => firefox.launch({
        channel: 'moz-firefox',
        executablePath: find('FIREFOX', ['firefox-esr', 'firefox']),
        // Without this, Firefox ignores the preference that turns off its remote settings.
        env: {...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1'},
        firefoxUserPrefs: {
            'services.settings.server': 'data:,#remote-dummy/v1',
            'network.dns.disabled': true,
            'network.proxy.type': 0,
            'network.captive-portal-service.enabled': false,
            'browser.region.network.url': '',
            'dom.push.connection.enabled': false,
            'extensions.systemAddon.update.enabled': false,
        },
    }),
};

/** @param {'chromium' | 'firefox'} name */
export function launch(name) {
    return LAUNCHERS[name]();
}
