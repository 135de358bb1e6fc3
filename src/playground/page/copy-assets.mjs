// The part of the build that tsc does not do. The page loads nothing from the network, so it gets its own markdown-it.
import { chmodSync, copyFileSync } from 'node:fs';

for (const file of ['index.html', 'page.css', 'message.css'])
  copyFileSync(`src/playground/page/${file}`, `dist/page/${file}`);
copyFileSync(new URL(import.meta.resolve('markdown-it/browser')), 'dist/page/markdown-it.js');
chmodSync('dist/src/main.js', 0o755);
