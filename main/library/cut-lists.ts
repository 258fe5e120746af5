import { Store } from './database.ts';

export class CutListStore extends Store {}
