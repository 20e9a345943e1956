import { defineConfig } from 'vite';

export default defineConfig({
  // The built page works from any folder of any server.
  base: './',
  // three.js alone is over the usual limit.
  build: {
    outDir: '../../build/web/playground',
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
    license: { fileName: 'licences.md' },
  },
});
