/**
 * Things that footage commonly shows, in no particular library. A query describes a frame only if it
 * fits about as well as the best of these do, which also stops frames that resemble everything from winning.
 */
export const EVERYDAY_CAPTIONS: readonly string[] = `
  a man; a woman; a child; a baby; an old person; a group of people; a crowd; a couple; a family; a face; hands; feet
  a man talking to the camera; a woman being interviewed; a presenter in a studio; people in a meeting; a speaker on a stage
  people walking; a person running; a person jumping; a person sitting down; a person lying down; people dancing; a person singing
  a person smiling; people eating at a table; a person cooking; a person drinking; a person reading; a person on the phone
  children playing; a person working with tools; a person painting; a person shopping; people posing for a photo; a person in a costume
  a band playing music; a wedding; a party; a parade; a protest; a ceremony; a classroom; a hospital; soldiers; police officers
  a ball game on a field; a match on a court; a race; a person swimming; water sports; winter sports; a person climbing; a gym
  a person doing a trick; a person riding a bicycle; a person riding an animal; a person driving; a fight; a stadium; a playground
  a city street; a skyline; a building; a house; a church; a bridge; a tower; a market; a shop; a restaurant; a station; an airport
  a harbour; a factory; a building site; a road; a car park; a village; ruins; a wall; a door; a window; stairs; a fence; a bench
  a living room; a bedroom; a kitchen; a bathroom; an office; a corridor; a workshop; an empty room; furniture; a desk; shelves
  a landscape; mountains; a forest; a field of grass; a desert; the sea; a coast; a river; a lake; a garden; a park; a farm; rocks
  the sky; clouds; a sunset; night; rain; fog; ice; fire; smoke; under water; an aerial view; a tree; flowers; leaves; mud
  a pet; a dog; a cat; farm animals; wild animals; a herd grazing; an animal in a zoo; a bird; a fish; an insect; a reptile
  a car; a truck; traffic; public transport; a railway; an aircraft; a ship; a motorbike; a tractor; a machine
  a plate of food; fruit; vegetables; meat; bread; a dessert; a drink; a bowl; bottles; pots and pans; household appliances
  a computer; a phone; a television; a camera; a musical instrument; a toy; a book; clothes; shoes; a bag; jewellery; a lamp
  a statue; a painting; a flag; a street sign; a poster; a box; an object on a table; a close-up of a texture; a pattern
  a black screen; a white screen; a plain colour; colour bars; a blurred picture; a dark picture; noise; a split screen; a collage
  a title card with text; a logo; a slide; a chart; a map; a document; a screenshot of software; a web page; a news broadcast
  a cartoon; a video game; an animation; a scene from a film; a black and white photograph; a clapperboard; a green screen
  a photo; a video; something; a thing; a place; a scene; indoors; outdoors
`
  .trim()
  .split(/\s*[;\n]\s*/);
