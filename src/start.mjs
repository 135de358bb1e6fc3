// What `npm start` runs. After a `git pull` the build is stale, and must not run, so this builds again if need be.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { sourceHash } from './source-hash.mjs';

const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined);

function refuse(sentence) {
  console.error(sentence);
  process.exit(1);
}

function buildAgain() {
  const { dependencies, devDependencies } = readJson('package.json');
  for (const [name, version] of Object.entries({ ...dependencies, ...devDependencies }))
    if (readJson(`node_modules/${name}/package.json`)?.version !== version)
      refuse(`The code has changed since the last build, and needs ${name} ${version}: run "npm install".`);
  console.log('The code has changed since the last build, so it is built again.');
  if (spawnSync('npm run build', { shell: true, stdio: 'inherit' }).status !== 0)
    refuse('The build failed, so the bot has not started.');
}

// A packed release has no source.
const isCheckout = existsSync('tsconfig.json');
if (isCheckout && readJson('dist/built-from.json') !== sourceHash()) buildAgain();
await import('../dist/src/main.js');
