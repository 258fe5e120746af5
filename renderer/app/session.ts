import { create } from 'zustand';
import { desktop } from '../bridge/calls.ts';

/** What is fixed for as long as this page lives. */
export const session = await desktop('session', {});

/** What the page keeps between runs. Every change is written at once. */
export const useRemembered = create(() => session.remembered);
