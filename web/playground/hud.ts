// Tips, prompts, the timer, the thumb stick and the debug figures.

import type { Controls } from 'gambol/controls';
import { byId, setText } from './dom.js';
import type { View } from './view.js';

const labels: Record<Controls['device'], Record<string, string>> = {
  keyboard: { traverse: 'F', crouch: 'C', jump: 'Space', dash: 'Q' },
  gamepad: { traverse: 'X', crouch: 'B', jump: 'A', dash: 'RB' },
  touch: { traverse: 'Grab', crouch: 'Slide', jump: 'Jump', dash: 'Dash' },
};
const onWall = '{jump} hops along the wall, {dash} leaps away, and {traverse} lets go.';
/** CSS pixels. */
const knobReach = 40;

function drawThumb({ thumb }: Controls): void {
  const base = byId('thumb');
  const [x, y] = thumb ? [thumb.to.x - thumb.from.x, thumb.to.y - thumb.from.y] : [0, 0];
  const scale = knobReach / Math.max(Math.hypot(x, y), knobReach);
  base.style.left = thumb ? `${thumb.from.x}px` : '';
  base.style.top = thumb ? `${thumb.from.y}px` : '';
  (base.firstElementChild as HTMLElement).style.translate = `${x * scale}px ${y * scale}px`;
}

function readoutOf({ game: { hero }, quality }: View): string {
  const { position, velocity } = hero;
  return [
    `mode     ${hero.mode}`,
    `move     ${hero.move}`,
    `position ${[position.x, position.y, position.z].map((number) => number.toFixed(2)).join(' ')}`,
    `speed    ${Math.hypot(velocity.x, velocity.z).toFixed(2)} m/s`,
    `hash     ${hero.hash().toString(16).padStart(16, '0')}`,
    `quality  ${quality}`,
  ].join('\n');
}

export function drawHud(view: View, controls: Controls): void {
  const { game } = view;
  const keys = labels[controls.device];
  if (document.body.dataset.device !== controls.device) document.body.dataset.device = controls.device;

  const time = `${game.runTime.toFixed(1)} s`;
  setText(byId('timer'), game.isOwnCourse ? time : '');
  const tip = game.hero.climbing ? onWall : (game.course.checkpoints[game.checkpoint]?.tip ?? '');
  const result = game.isFinished ? `You finished in ${time}. ` : '';
  setText(byId('tip'), result + tip.replace(/\{(\w+)\}/g, (_, action: string) => keys[action]));

  const offer = game.hero.climbing ? '' : game.offer();
  const prompt = byId('prompt');
  prompt.hidden = offer === '';
  setText(prompt.firstElementChild, keys.traverse);
  setText(prompt.lastElementChild, offer);

  byId('readout').hidden = !view.debugLines.visible;
  if (view.debugLines.visible) setText(byId('readout'), readoutOf(view));
  if (controls.device === 'touch') drawThumb(controls);
}
