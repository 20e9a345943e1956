export { Controls, type Action } from './controls.js';
export { Player, type PlayerOptions } from './player.js';
