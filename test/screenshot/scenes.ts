// Drawings that stand in for footage, so that the picture in the README shows nobody else's work.

const LIGHTS = {
  dawn: { sky: ['#5b6ea8', '#f6c6a4'], sea: ['#9a9cbc', '#2c3f68'], sun: '#fff3d6', land: '#4a4f78' },
  noon: { sky: ['#2f86d6', '#c4e6fa'], sea: ['#2c9fc4', '#0b5486'], sun: '#ffffff', land: '#4f8f7a' },
  sunset: { sky: ['#42275f', '#ff9a4a'], sea: ['#c2603f', '#23183f'], sun: '#ffe19a', land: '#3d2145' },
  haze: { sky: ['#8aa3ad', '#e6e9e0'], sea: ['#8fb0b0', '#35606c'], sun: '#fbfbf0', land: '#7a9494' },
  gold: { sky: ['#d9793a', '#ffe08f'], sea: ['#d9a050', '#5a3a2c'], sun: '#fffbe6', land: '#8a5030' },
  night: { sky: ['#070d26', '#27407a'], sea: ['#1b3060', '#050a1c'], sun: '#e8eeff', land: '#0a1230' },
};

type Light = (typeof LIGHTS)[keyof typeof LIGHTS];

const repeat = (count: number, draw: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => draw(n)).join('');

/** The same uneven numbers every time, from 0 to 1. */
const scatter = (n: number) => Math.abs(Math.sin(n * 91.7) * 437.5) % 1;

const sea = ({ sun, land }: Light, sunX: number) => `
  <path d="M0 440V372q120-50 240-8t260 76z M1280 440V390q-110-30-300 50z" fill="${land}" opacity=".7"/>
  <rect y="440" width="1280" height="280" fill="url(#sea)"/>
  ${repeat(150, (n) => {
    const [depth, width] = [scatter(n), 14 + 80 * scatter(n) * scatter(n + 300)];
    const x = n % 2 ? sunX + (scatter(n + 600) - 0.5) * (60 + 260 * depth) : 1280 * scatter(n + 900);
    return `<rect x="${x - width / 2}" y="${444 + 272 * depth}" width="${width}" height="${1 + 3 * depth}" rx="2" fill="${sun}" opacity="${n % 2 ? 0.5 : 0.13}"/>`;
  })}`;

const boat = (x: number, size: number, sail: string) => `
  <g transform="translate(${x} ${440 + 130 * size}) scale(${size})">
    <ellipse cy="30" rx="150" ry="12" opacity=".25"/>
    <path d="M-150-22h310l-50 50h-220z" fill="#1d2333"/><path d="M0-22v-370" stroke="#1d2333" stroke-width="6"/>
    <path d="M-8-380q-50 180-128 335h128z" fill="#fdf6ea"/><path d="M9-350q100 150 136 308l-136-10z" fill="${sail}"/>
  </g>`;

const lighthouse = `
  <path d="M880 176L0 60v230z" fill="#fff6cf" opacity=".2"/><path d="M620 720l110-200 120-40h430v240z" fill="#181c28"/>
  <path d="M826 490l24-286h60l24 286z" fill="#f4f1ea"/><path d="M842 300h76l5 56h-86zM833 410h94l5 56h-104z" fill="#c73a32"/>
  <rect x="856" y="154" width="48" height="44" fill="#ffe9a0"/><path d="M842 156l38-40 38 40zM836 196h88v10h-88z" fill="#181c28"/>`;

const mountains = ({ land }: Light) => `
  <path d="M0 560l250-310 130 130 230-250 290 330 140-140 240 240v160H0z" fill="${land}"/>
  <path d="M610 130l-96 104 62-14 36 44 38-46 58 22zM250 250l-62 77 52-18 30 26 44-11z" fill="#fff" opacity=".9"/>
  ${repeat(60, (n) => `<path d="M${n * 22} ${520 + 90 * scatter(n)}l44 210h-88z" fill="${n % 2 ? '#12291f' : '#1b3a2c'}"/>`)}`;

const SUBJECTS = {
  boat: (light: Light, x: number) => sea(light, 1280 - x) + boat(x, 1.05, '#f3e2c8'),
  regatta: (light: Light, x: number) =>
    sea(light, 1280 - x) +
    boat(x - 300, 0.45, '#f2b84b') +
    boat(x + 330, 0.6, '#3f74c9') +
    boat(x, 0.95, '#d8483c'),
  lighthouse: (light: Light, x: number) => sea(light, 1280 - x) + lighthouse,
  mountains,
};

export type Scene = [subject: keyof typeof SUBJECTS, light: keyof typeof LIGHTS, x: number];

export function svgOf([subject, lightName, x]: Scene): string {
  const light = LIGHTS[lightName];
  const gradient = (id: 'sky' | 'sea') =>
    `<linearGradient id="${id}" x2="0" y2="1"><stop stop-color="${light[id][0]}"/><stop offset="1" stop-color="${light[id][1]}"/></linearGradient>`;
  const sun = `cx="${1280 - x}" cy="${['noon', 'night', 'haze'].includes(lightName) ? 130 : 370}" fill="${light.sun}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="1280" height="720">
    ${gradient('sky')}${gradient('sea')}<filter id="glow" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="50"/></filter>
    <rect width="1280" height="720" fill="${light.sky[1]}"/><rect width="1280" height="440" fill="url(#sky)"/>
    <circle ${sun} r="110" opacity=".6" filter="url(#glow)"/><circle ${sun} r="46"/>
    ${SUBJECTS[subject](light, x)}</svg>`;
}
