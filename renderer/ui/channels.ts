import {
  AudioLines,
  Calendar,
  FileText,
  Image,
  type LucideIcon,
  MapPin,
  MessageSquare,
  Type,
  Users,
  Video,
} from 'lucide-react';
import type { Channel } from '../../main/base/evidence.ts';
import type { Reason } from '../../main/search/moment.ts';

export const KINDS: Record<Reason['kind'], { label: string; icon: LucideIcon }> = {
  picture: { label: 'Picture', icon: Image },
  speech: { label: 'Speech', icon: MessageSquare },
  sound: { label: 'Sound', icon: AudioLines },
  text: { label: 'Text', icon: Type },
  voices: { label: 'Speakers', icon: Users },
  camera: { label: 'Camera', icon: Video },
  name: { label: 'Name', icon: FileText },
  place: { label: 'Place', icon: MapPin },
  date: { label: 'Date', icon: Calendar },
};

export const CHANNEL_ORDER: Channel[] = ['picture', 'speech', 'sound', 'text'];
