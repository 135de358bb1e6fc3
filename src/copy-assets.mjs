// The part of the build that tsc does not do.
import { chmodSync, cpSync, writeFileSync } from 'node:fs';
import { sourceHash } from './source-hash.mjs';

const installed = (path) => new URL(`../node_modules/${path}`, import.meta.url);

for (const file of ['index.html', 'page.css', 'message.css'])
  cpSync(`src/playground/page/${file}`, `dist/page/${file}`);
// The page loads nothing from the network, so it gets its own markdown-it.
cpSync(new URL(import.meta.resolve('markdown-it/browser')), 'dist/page/markdown-it.js');

// A language is read when it is first needed, so no module imports these.
cpSync('src/locales', 'dist/src/locales', { recursive: true, filter: (path) => !path.endsWith('.ts') });

// The font packages hold 32 MB, so they are needed only to build, and we ship the three fonts that we draw with.
const FONTS = {
  'inter.ttf': '@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf',
  'inter-bold.ttf': '@expo-google-fonts/inter/700Bold/Inter_700Bold.ttf',
  'inter-licence.txt': '@expo-google-fonts/inter/LICENSE_FONT',
  'emoji.woff2': '@fontsource/noto-color-emoji/files/noto-color-emoji-emoji-400-normal.woff2',
  'emoji-licence.txt': '@fontsource/noto-color-emoji/LICENSE',
};
for (const [name, path] of Object.entries(FONTS)) cpSync(installed(path), `dist/fonts/${name}`);

chmodSync('dist/src/main.js', 0o755);
writeFileSync('dist/built-from.json', JSON.stringify(sourceHash()));
