import { init } from 'gambol';
import { Controls, type Action } from 'gambol/controls';
import { byId, messageOf, showMessage } from './dom.js';
import { setUpFiles } from './files.js';
import { Game } from './game.js';
import { drawHud } from './hud.js';
import { setUpPanel } from './panel.js';
import { View } from './view.js';

/** The fraction of an upright screen by which the picture rises, so that a card leaves the character in view. */
const liftAboveCard = 0.3;

const canvas = byId<HTMLCanvasElement>('view');

function stopWith(reason: string): void {
  document.body.classList.add('broken');
  showMessage(reason);
}

function play(): void {
  byId('about').hidden = true;
  canvas.focus();
}

function setUpButtons(view: View, controls: Controls): void {
  const { game } = view;
  const toggle = (id: string, apply: (isOn: boolean) => void) =>
    (byId(id).onclick = () => {
      const isOn = byId(id).ariaPressed !== 'true';
      byId(id).ariaPressed = String(isOn);
      apply(isOn);
    });
  toggle('debug', (isOn) => (view.debugLines.visible = isOn));
  toggle('tune', (isOn) => {
    byId('panel').hidden = !isOn;
    byId('about').hidden = true;
    // The mouse is needed for the sliders.
    controls.pointerLock = !isOn;
  });
  byId('show-about').onclick = () => (byId('about').hidden = !byId('about').hidden);
  byId('restart').onclick = () => game.restart();
  byId('play').onclick = () => {
    if (!game.isOwnCourse) game.loadCourse();
    play();
  };
  (byId('message').lastElementChild as HTMLElement).onclick = () => showMessage('');
  // After a click, Space is for jumping again. One who got here by the keyboard keeps their place.
  document.querySelector('nav')?.addEventListener('click', (event) => event.detail > 0 && canvas.focus());
  canvas.addEventListener('pointerdown', play);
  for (const button of byId('touch').querySelectorAll('button'))
    controls.bindButton(button, button.dataset.action as Action);
}

function run(view: View): void {
  const { game } = view;
  const controls = new Controls(canvas);
  if (matchMedia('(pointer: coarse)').matches) controls.device = 'touch';
  setUpButtons(view, controls);
  setUpPanel(game);
  setUpFiles(game, play);
  // For the browser's console.
  Object.assign(window, { game, view });

  let [lastTime, wasMoving] = [NaN, false];
  const frame = (time: number) => {
    const steps = game.clock.tick(time);
    controls.update(game.hero, game.orbit, game.clock.elapsed);
    game.grabs = controls.wantsTraverse;
    const isMoving = game.hero.input.move.x !== 0 || game.hero.input.move.z !== 0;
    if (isMoving && !wasMoving) byId('about').hidden = true;
    wasMoving = isMoving;
    for (let step = 0; step < steps; ++step) game.step(game.clock.dt);
    const hasCard = !byId('about').hidden || !byId('panel').hidden;
    view.lift = hasCard && innerWidth < innerHeight ? liftAboveCard : 0;
    view.draw((time - lastTime) / 1000);
    drawHud(view, controls);
    lastTime = time;
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

async function start(): Promise<void> {
  try {
    await init();
  } catch (error) {
    return stopWith(
      `The playground needs WebAssembly with SIMD, which this browser lacks or has turned off. (${messageOf(error)})`,
    );
  }
  const game = new Game();
  let view: View;
  try {
    view = new View(canvas, game, new URLSearchParams(location.search).get('quality') ?? '');
  } catch {
    return stopWith(
      'The playground needs WebGL 2, which this browser lacks or has turned off. Turn on graphics acceleration in its settings, or try another browser.',
    );
  }
  addEventListener('error', (event) =>
    showMessage(`Something went wrong, so please load the page again. (${event.message})`),
  );
  run(view);
}

void start();
