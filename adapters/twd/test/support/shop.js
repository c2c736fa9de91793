// Builds the fixture app with Istanbul's counters and serves it on loopback.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import esbuild from 'esbuild';
import { createInstrumenter } from 'istanbul-lib-instrument';

export const SHOP = path.join(import.meta.dirname, '../fixtures/shop');

async function bundle() {
  const instrumenter = createInstrumenter({ esModules: true });
  const instrument = ({ path: file }) => ({ contents: instrumenter.instrumentSync(fs.readFileSync(file, 'utf8'), file) });
  const { outputFiles } = await esbuild.build({
    entryPoints: [path.join(SHOP, 'main.js')],
    bundle: true,
    format: 'esm',
    minify: true,
    write: false,
    plugins: [{ name: 'istanbul', setup: (build) => build.onLoad({ filter: /\/shop\/src\// }, instrument) }],
  });
  return outputFiles[0].text;
}

export async function serveShop() {
  const files = {
    '/': ['text/html', fs.readFileSync(path.join(SHOP, 'index.html'))],
    '/main.js': ['text/javascript', await bundle()],
    '/mock-sw.js': ['text/javascript', fs.readFileSync(new URL('mock-sw.js', import.meta.resolve('twd-js')))],
  };
  const waiting = [];

  const server = http.createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    if (pathname === '/meet') {
      if (waiting.push(response) >= Number(searchParams.get('pages'))) {
        waiting.splice(0).forEach((held) => held.end());
      }
    } else if (pathname === '/kill') {
      process.kill(Number(request.headers['user-agent']), 'SIGKILL');
    } else if (pathname in files) {
      response.setHeader('content-type', files[pathname][0]).end(files[pathname][1]);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: (settings) => `http://127.0.0.1:${server.address().port}/?${new URLSearchParams(settings)}`,
    close: () => server.close().closeAllConnections(),
  };
}
