import { SENTENCE_ENCODER } from '../../native-models/catalogue/weights.ts';
import { keptVectors } from '../../native-models/kept-vectors.ts';
import type { Runner } from '../../native-models/models.ts';
import { dot } from '../../native-models/vectors.ts';

/** What a line of a tutorial can be for. The sentence model matches these in any of its languages. */
const EXAMPLES = {
  action: [
    'Click the button at the top of the panel.',
    'Go to the menu and choose this command.',
    'Drag the slider to the right.',
    'Select the clip, then press the key.',
    'Now add it in and mix it together.',
    'We are going to cut this into small pieces.',
    'Put it in place and leave it for a few minutes.',
    'Take the next piece and spread it over the top.',
    'Pour in a little of that.',
    'Turn it over, and take it out when it is done.',
    'Tighten the screw and attach the cable.',
  ],
  greeting: [
    'Hello everyone, and welcome back to my channel.',
    'In this video I am going to show you how to do it.',
    'Today we are making something that I really love.',
    'My name is Sam and this is the first lesson of the series.',
    'Let us get started.',
  ],
  advert: [
    'This video is sponsored by our partner.',
    'Use my discount code to get ten percent off your first order.',
    'Please like this video and subscribe to the channel.',
    'You will find the link in the description, and more on my website.',
  ],
  farewell: [
    'Thanks for watching, and see you next time.',
    'I hope you enjoyed this and that you give it a try.',
    'So that is how it is done.',
    'In the next video we will look at something else.',
    'To recap, you have learned several things.',
  ],
  remark: [
    'That looks really good, it is just perfect.',
    'The reason is that it works differently, which is important to understand.',
    'I always liked this when I was young.',
    'You can see what has happened here.',
    'Okay, all right.',
  ],
  materials: [
    'Here is everything that you are going to need.',
    'I have some of these here, and two of those.',
    'You can download the sample files to follow along.',
  ],
};

export type Role = keyof typeof EXAMPLES;
const ROLES = Object.keys(EXAMPLES) as Role[];

/** For each role, how near a line's meaning comes to the nearest of its examples. */
export type RoleReader = (meaning: Float32Array) => Record<Role, number>;

export async function openRoleReader(embed: Runner<'sentence'>): Promise<RoleReader> {
  const vectors = await Promise.all(
    ROLES.map((role) => keptVectors(SENTENCE_ENCODER, EXAMPLES[role], () => embed(EXAMPLES[role]))),
  );
  return (meaning) =>
    Object.fromEntries(
      ROLES.map((role, n) => [role, Math.max(...vectors[n]!.map((example) => dot(example, meaning)))]),
    ) as Record<Role, number>;
}
