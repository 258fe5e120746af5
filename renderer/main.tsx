import './styles/index.css';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { handlers } from './app/handlers.ts';
import { keepFresh } from './app/keep-fresh.ts';
import { listenToKeys } from './app/keyboard.ts';
import { perform, setHandlers } from './app/perform.ts';
import { session, useRemembered } from './app/session.ts';
import { desktop } from './bridge/calls.ts';
import { followLibrary } from './library/library.ts';
import { inBackground, tell } from './ui/messages.tsx';

setHandlers(handlers);
listenToKeys();
window.rushes.onAction(perform);
useRemembered.subscribe((state) => inBackground(desktop('remember', state)));
if (session.problem) tell({ text: session.problem, failure: true });

keepFresh();
// The first status decides between the welcome and the panels, so that neither flashes up before the other.
await followLibrary();
createRoot(document.getElementById('root')!).render(<App />);
