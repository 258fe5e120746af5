// What Rushes knows of the sound model's classes beyond their names. A class goes by its name up to the first comma.

const list = (names: string) => new Set(names.trim().split(/\s*[;\n]\s*/));

/** What people call a class, where its own name is terse, technical or means something else too. */
export const OTHER_NAMES: Record<string, string> = {
  Speech: 'talking, speaking, voices, dialogue',
  Conversation: 'people chatting',
  Shout: 'yelling, calling out',
  Screaming: 'shriek',
  Laughter: 'laughing',
  Crying: 'weeping',
  'Baby cry': 'baby crying, baby, baby wailing',
  Breathing: 'breath',
  Run: 'running footsteps',
  Walk: 'steps',
  Chewing: 'eating',
  Clapping: 'hand clap, applause',
  Cheering: 'crowd cheering',
  Applause: 'applauding, audience clapping, ovation',
  Crowd: 'audience',
  Hubbub: 'walla, crowd murmur',
  'Children playing': 'kids playing, playground',
  Dog: 'puppy',
  Bark: 'dog barking',
  Yip: 'dog yapping',
  Howl: 'wolf howling, dog howling',
  'Bow-wow': 'woof, dog barking, barking',
  Growling: 'dog growling, snarl',
  'Whimper (dog)': 'dog whining',
  Cat: 'kitten',
  Purr: 'cat purring',
  Meow: 'cat meowing, miaow',
  Caterwaul: 'cat yowling',
  'Clip-clop': 'horse hooves, galloping, trotting',
  Neigh: 'horse neighing',
  Cattle: 'cow, bull',
  Moo: 'cow mooing',
  Oink: 'pig grunting',
  Sheep: 'lamb',
  Bleat: 'sheep bleating, goat bleating, baa',
  Fowl: 'poultry',
  Chicken: 'hen',
  Cluck: 'chicken clucking',
  Crowing: 'rooster, cockerel, rooster crowing',
  Quack: 'duck quacking',
  Goose: 'geese',
  Honk: 'goose honking',
  'Roaring cats (lions': 'lion, tiger, lion roaring',
  'Bird vocalization': 'birds singing, birdsong',
  Chirp: 'birds chirping',
  Squawk: 'parrot, seagull',
  Caw: 'crow cawing',
  Hoot: 'owl hooting',
  Cricket: 'crickets chirping, cicadas',
  Bee: 'bees buzzing',
  Frog: 'toad',
  Croak: 'frog croaking',
  Music: 'tune, melody, band playing',
  'Church bell': 'bells ringing, bell tolling',
  Wind: 'wind blowing, breeze, gale',
  Thunderstorm: 'storm',
  Thunder: 'thunderclap',
  Rain: 'rainfall, downpour, rain falling',
  Stream: 'river, creek, flowing water, running water',
  Ocean: 'sea, sea waves',
  Waves: 'sea waves, ocean waves, waves crashing, beach',
  Fire: 'flames, campfire, fireplace, fire burning, fire crackling',
  Crackle: 'fire crackling',
  'Vehicle horn': 'horn, car honking',
  'Tire squeal': 'tyres screeching, brakes screeching',
  'Traffic noise': 'street, road, highway',
  'Police car (siren)': 'police siren',
  'Ambulance (siren)': 'ambulance siren',
  Helicopter: 'chopper, rotor',
  'Fixed-wing aircraft': 'plane, aeroplane',
  Engine: 'motor',
  Accelerating: 'engine revving',
  Doorbell: 'doorbell ringing',
  Slam: 'door slamming',
  Knock: 'knocking on a door',
  'Water tap': 'running water',
  Typing: 'keyboard typing',
  Telephone: 'phone',
  'Telephone bell ringing': 'phone ringing',
  Ringtone: 'phone ringing',
  Clock: 'clock ticking',
  Tick: 'clock ticking',
  'Tick-tock': 'clock ticking, ticking',
  Camera: 'camera shutter',
  Explosion: 'blast, bomb',
  Gunshot: 'gun, shooting, shots fired',
  Chink: 'glasses clinking',
  Shatter: 'glass shattering, breaking glass',
  Splash: 'water splashing',
  Drip: 'water dripping',
  Creak: 'door creaking',
  'Inside, small room': 'room tone',
  'Mains hum': 'electrical buzz',
};

/** Wide classes, which the model gives freely. They must be likelier than the rest to count. */
export const BROAD = list(`
  Speech; Child speech; Animal; Domestic animals; Livestock; Wild animals; Music; Musical instrument; Water; Liquid
  Vehicle; Motor vehicle (road); Car; Engine; Mechanisms; Tools; Wood; Glass; Alarm; Silence; Sound effect; Inside
  Outside; Noise; Radio; Television; Dog; Bird
`);

/** Words for things and doings that are seen. A query made only of these more likely wants the picture. */
export const SEEN = `
  child kid baby infant children playing run walk shuffle steps eating chewing biting hands finger heart crowd audience
  playground speech conversation dialogue talking speaking chatting calling animal domestic pets dog puppy wolf wolves cat kitten livestock farm working horse
  galloping trotting cattle cow bull pig goat sheep lamb fowl poultry chicken rooster hen cockerel turkey duck goose geese wild
  lion tiger bird parrot seagull pigeon dove crow owl flight flapping wings rodents rats mice mouse insect cricket mosquito
  fly bee wasp frog toad snake whale instrument guitar electric bass acoustic steel slide banjo sitar mandolin ukulele keyboard
  piano organ drum kit machine cymbal tambourine gong orchestra band brass french horn trumpet trombone string violin fiddle cello
  double flute saxophone clarinet harp bell church bicycle fork harmonica accordion bagpipes bowl rock roll metal country swing
  house dance wedding christmas video game salsa flamenco leaves storm water rain falling raindrop surface stream river creek
  flowing waterfall ocean sea waves surf beach steam fire flames campfire fireplace burning vehicle boat sailboat sailing ship
  rowboat canoe kayak motorboat speedboat motor road street highway traffic car power windows passing race racing auto truck
  ice cream van bus emergency police ambulance motorcycle rail train railroad wagon wheels subway metro underground aircraft
  jet engine propeller helicopter chopper airplane aeroplane plane skateboard light heavy drill lawn mower chainsaw door sliding
  cupboard drawer open close dishes pots pans cutlery silverware chopping food frying microwave oven blender tap faucet sink
  filling washing bathtub hair dryer toilet toothbrush vacuum cleaner zipper clothing keys coin dropping scissors shaver razor cards
  typing typewriter computer writing telephone phone clock smoke gears sewing fan cash register printer camera tools hammer
  sawing sanding gun shooting fireworks eruption wood glass liquid splash pour spray pump stir boiling arrow basketball bouncing
  breaking whip inside outside small large room hall public space urban rural natural television radio field happy sad angry
  white pink blue pants fill chop rub flap scratch crack tearing crushing starting
`;

/** Words that say how a sound is heard or who makes it, and not which sound it is. */
export const FILLER = `
  a an the some any of and or in on at to with by from is are was be being it its there that this one two many several lots
  sound noise audio hear heard make made making go goes going off away
  someone somebody person people man men woman women boy girl human
  loud loudly quiet quietly soft softly faint distant distance far nearby background constant sudden suddenly
`;
